//! The names of languages.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

macro_rules! locales {
    ($($code:ident)*) => {
        /// A language: a two-letter ISO 639-1 code, or any other name of a column of translations.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Locale {
            $(#[doc = concat!("ISO 639-1 `", stringify!($code), "`.")] $code,)*
            /// Any other code, such as `pt-br`.
            Custom(&'static str),
        }

        const NAMED: &[Locale] = &[$(Locale::$code),*];

        impl Locale {
            /// The code, which is in lower case unless it is a custom one.
            pub const fn code(&self) -> &'static str {
                match *self {
                    $(Self::$code => const { text(const { &lower_case(stringify!($code)) }) },)*
                    Self::Custom(code) => code,
                }
            }
        }
    };
}

locales! {
    AA AB AE AF AK AM AN AR AS AV AY AZ BA BE BG BH BI BM BN BO BR BS CA CE CH CO CR CS CU CV CY DA
    DE DV DZ EE EL EN EO ES ET EU FA FF FI FJ FO FR FY GA GD GL GN GU GV HA HE HI HO HR HT HU HY HZ
    IA ID IE IG II IK IO IS IT IU JA JV KA KG KI KJ KK KL KM KN KO KR KS KU KV KW KY LA LB LG LI LN
    LO LT LU LV MG MH MI MK ML MN MR MS MT MY NA NB ND NE NG NL NN NO NR NV NY OC OJ OM OR OS PA PI
    PL PS PT QU RM RN RO RU RW SA SC SD SE SG SI SK SL SM SN SO SQ SR SS ST SU SV SW TA TE TG TH TI
    TK TL TN TO TR TS TT TW TY UG UK UR UZ VE VI VO WA WO XH YI YO ZA ZH ZU
}

const fn lower_case(code: &str) -> [u8; 2] {
    let code = code.as_bytes();
    [code[0].to_ascii_lowercase(), code[1].to_ascii_lowercase()]
}

const fn text(code: &[u8; 2]) -> &str {
    match str::from_utf8(code) {
        Ok(text) => text,
        Err(_) => panic!("a code is ASCII"),
    }
}

impl Locale {
    /// The locale with this code, whatever its case and the space around it.
    pub fn from_code(code: &str) -> Self {
        static CUSTOM: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());

        let code = code.trim().to_ascii_lowercase();
        if let Ok(index) = NAMED.binary_search_by(|named| named.code().cmp(&code)) {
            return NAMED[index];
        }
        let mut custom = CUSTOM.lock().unwrap_or_else(PoisonError::into_inner);
        let known = custom.get(code.as_str()).copied();
        let code = known.unwrap_or_else(|| code.leak());
        custom.insert(code);
        Self::Custom(code)
    }
}

impl AsRef<str> for Locale {
    fn as_ref(&self) -> &str {
        self.code()
    }
}
