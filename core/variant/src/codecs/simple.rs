//! Types with no inner value to convert: `bool`, text, paths and time.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use perro_ids::ResPathBuf;

use crate::codec::codec;
use crate::derived::{Written, entries, object};
use crate::{Origin, SetError, Variant};

codec! { [] bool, |value| Variant::Bool(*value), |value, _| value.as_bool(), }
codec! { [] (), |_| Variant::Null, |value, _| value.is_null().then_some(()), }
codec! { [T: ?Sized] PhantomData<T>, |_| Variant::Null, |value, _| value.is_null().then_some(Self), }

codec! {
    [] String,
    |text| Variant::string(text),
    |value, _| value.as_str().map(Self::from),

    #[inline]
    fn assign(&mut self, new: &Variant, _: Origin<'_>) -> Written {
        new.as_str().ok_or(SetError::Unfit)?.clone_into(self);
        Ok(())
    }
}

codec! {
    [] Arc<str>,
    |text| Variant::String(text.clone()),
    |value, _| match value {
        Variant::String(text) => Some(text.clone()),
        _ => None,
    },
}

codec! { [] Box<str>, |text| Variant::string(text), |value, _| value.as_str().map(Self::from), }
codec! { [] Rc<str>, |text| Variant::string(text), |value, _| value.as_str().map(Self::from), }

codec! {
    [] Cow<'_, str>,
    |text| Variant::string(text),
    |value, _| Some(Self::Owned(value.as_str()?.into())),
}

codec! {
    [] char,
    |letter| Variant::string(letter.encode_utf8(&mut [0; 4])),
    |value, _| value.as_str()?.parse().ok(),
}

codec! {
    [] PathBuf,
    |path| Variant::string(path.to_string_lossy()),
    |value, _| value.as_str().map(Self::from),
}

codec! {
    [] ResPathBuf,
    |path| Variant::string(path),
    |value, _| Self::try_new(value.as_str()?.to_owned()).ok(),
}

codec! {
    [] Duration,
    |time| object([("secs", time.as_secs().into()), ("nanos", time.subsec_nanos().into())]),
    |value, origin| {
        if let Some([secs, nanos]) = entries(value, ["secs", "nanos"]) {
            let nanos = Self::from_nanos(u32::decode(nanos, origin)?.into());
            Self::from_secs(u64::decode(secs, origin)?).checked_add(nanos)
        } else if let Some(secs) = value.as_u64() {
            Some(Self::from_secs(secs))
        } else {
            Self::try_from_secs_f64(f64::decode(value, origin)?).ok()
        }
    },
}

codec! {
    [] SystemTime,
    |time| match time.duration_since(UNIX_EPOCH) {
        Ok(since) => since.to_variant(),
        Err(early) => object([("before_epoch", early.duration().to_variant())]),
    },
    |value, origin| match entries(value, ["before_epoch"]) {
        Some([before]) => UNIX_EPOCH.checked_sub(Duration::decode(before, origin)?),
        None => UNIX_EPOCH.checked_add(Duration::decode(value, origin)?),
    },
}
