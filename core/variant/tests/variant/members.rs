//! Reads and writes by dotted name, from a script.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use perro_derive::Variant;
use perro_ids::string_to_u64 as hash;
use perro_variant::derived::NameList;
use perro_variant::{
    DeriveVariant, Origin, SetError, Variant, get_member, params, set_member, variant,
};

use crate::allocations::allocations_during;
use crate::{list, object};

#[derive(Variant, Clone, Debug, Default, PartialEq)]
struct Pack {
    weight: f32,
    slots: i32,
}

#[derive(Variant, Default)]
struct Hero {
    purse: BTreeMap<String, i32>,
    packs: HashMap<String, Pack>,
    pack: Pack,
}

/// Both helpers treat the value as a field called `v`.
fn get<T: DeriveVariant>(value: &T, name: &str) -> Option<Variant> {
    get_member(value, hash("v"), hash(name))
}

fn set<T: DeriveVariant>(
    value: &mut T,
    name: &str,
    new: impl Into<Variant>,
) -> Result<(), SetError> {
    set_member(value, hash("v"), hash(name), &new.into(), Origin::Script)
}

#[test]
fn a_write_needs_the_exact_kind() {
    let (mut health, mut speed, mut label) = (10, 1.5_f32, String::new());
    assert_eq!(set(&mut health, "v", 20), Ok(()));
    assert_eq!(set(&mut health, "v", 30_i64), Err(SetError::Unfit));
    assert_eq!(set(&mut health, "v", 40.0_f32), Err(SetError::Unfit));
    assert_eq!(set(&mut health, "V", 50), Err(SetError::Unknown));
    assert_eq!(set(&mut speed, "v", 3.5_f64), Err(SetError::Unfit));
    assert_eq!(set(&mut label, "v", "crate"), Ok(()));
    assert_eq!(set(&mut label, "v", Variant::Null), Err(SetError::Unfit));
    assert_eq!((health, speed, label.as_str()), (20, 1.5, "crate"));

    let mut maybe = Some(5);
    assert_eq!((set(&mut maybe, "v", Variant::Null), maybe), (Ok(()), None));
}

#[test]
fn a_list_is_written_whole_and_has_no_index_names() {
    let mut numbers = vec![1, 2];
    assert_eq!(
        set(&mut numbers, "v", list(params![3, "x"])),
        Err(SetError::Unfit)
    );
    assert_eq!(set(&mut numbers, "v.0", 9), Err(SetError::Unknown));
    assert_eq!((get(&numbers, "v.0"), numbers), (None, vec![1, 2]));
}

#[test]
fn dotted_names_enter_structs_and_maps_but_add_no_key() {
    let mut hero = Hero::default();
    hero.purse.insert("gold".into(), 3);
    hero.packs.insert("a.b".into(), Pack::default());
    for (name, new) in [
        ("v.pack.weight", variant!(2.0_f32)),
        ("v.purse.gold", variant!(5)),
        ("v.packs.a.b.slots", variant!(8)),
    ] {
        assert_eq!(set(&mut hero, name, new.clone()), Ok(()), "{name}");
        assert_eq!(
            set(&mut hero, name, "heavy"),
            Err(SetError::Unfit),
            "{name}"
        );
        assert_eq!(get(&hero, name), Some(new), "{name}");
    }
    assert_eq!(set(&mut hero, "v.purse.gems", 1), Err(SetError::Unknown));
    assert_eq!(get(&hero, "v.purse"), Some(object! {"gold": 5}));
}

#[test]
fn dotted_names_enter_objects_and_wrappers() {
    let mut table = object! {"a": object! {"b": 1}};
    assert_eq!(set(&mut table, "v.a.b", "any kind"), Ok(()));
    assert_eq!(get(&table, "v.a.b"), Some(variant!("any kind")));

    let mut boxed = Some(Box::new(Pack::default()));
    assert_eq!(set(&mut boxed, "v.slots", 2), Ok(()));
    assert_eq!(get(&boxed, "v.slots"), Some(variant!(2)));
    assert_eq!(set(&mut None::<Pack>, "v.slots", 2), Err(SetError::Unknown));
}

#[test]
fn a_write_through_a_shared_pointer_leaves_the_other_owners_alone() {
    let other = Rc::new(Pack::default());
    let (mut dotted, mut patched) = (other.clone(), other.clone());
    assert_eq!(set(&mut dotted, "v.slots", 2), Ok(()));
    assert_eq!(set(&mut patched, "v", object! {"slots": 3}), Ok(()));
    assert_eq!((other.slots, dotted.slots, patched.slots), (0, 2, 3));
}

#[test]
fn an_object_sets_the_fields_it_names_or_nothing() {
    let mut pack = Pack {
        weight: 2.0,
        slots: 8,
    };
    assert_eq!(
        set(&mut pack, "v", object! {"weight": 6.0_f32, "other": 1}),
        Ok(())
    );
    assert_eq!(set(&mut pack, "v", Variant::object()), Ok(()));
    for wrong in [
        object! {"weight": 1.0_f32, "slots": "x"},
        object! {"wieght": 1.0_f32},
    ] {
        assert_eq!(set(&mut pack, "v", wrong), Err(SetError::Unfit));
    }
    assert_eq!(get(&pack, "v"), Some(list(params![6.0_f32, 8])));
}

#[test]
fn dotted_access_does_not_allocate() {
    let mut hero = Hero::default();
    hero.purse.insert("gold".into(), 3);
    hero.packs.insert("spare".into(), Pack::default());
    let access = || {
        for slots in 0..100 {
            assert_eq!(set(&mut hero, "v.packs.spare.slots", slots), Ok(()));
            assert_eq!(get(&hero, "v.packs.spare.slots"), Some(variant!(slots)));
            assert_eq!(get(&hero, "v.absent"), None);
        }
    };
    assert_eq!(allocations_during(access), 0);
}

thread_local!(static VISITS: Cell<usize> = const { Cell::new(0) });

/// A number that counts how often a search passes it.
struct Counted(usize);

impl DeriveVariant for Counted {
    fn from_variant(value: &Variant) -> Option<Self> {
        value.as_type().map(Self)
    }

    fn to_variant(&self) -> Variant {
        self.0.to_variant()
    }

    fn get_nested(&self, _: u64, _: u64) -> Option<Variant> {
        VISITS.set(VISITS.get() + 1);
        assert!(VISITS.get() < 5_000_000, "the search is quadratic");
        None
    }

    fn set_nested(
        &mut self,
        _: u64,
        _: u64,
        _: &Variant,
        _: Origin<'_>,
    ) -> Option<Result<(), SetError>> {
        self.get_nested(0, 0).map(|_| Ok(()))
    }

    fn list_members(&self, _: &mut NameList) {
        self.get_nested(0, 0);
    }
}

#[test]
fn visiting_every_key_of_large_maps_is_linear() {
    #[derive(Variant)]
    struct Ledger {
        decoy: BTreeMap<String, Counted>,
        keys: BTreeMap<String, Counted>,
    }
    let filled = |count| {
        (0..count)
            .map(|key| (format!("k{key}"), Counted(0)))
            .collect()
    };
    let mut ledger = Ledger {
        decoy: filled(1_000),
        keys: filled(100_000),
    };
    for key in (0..100_000_u64).rev() {
        let name = format!("v.keys.k{key}");
        assert_eq!(set(&mut ledger, &name, key), Ok(()));
        assert_eq!(get(&ledger, &name), Some(variant!(key)));
    }
    let read = || assert_eq!(get(&ledger, "v.keys.k7"), Some(variant!(7_u64)));
    assert_eq!(allocations_during(read), 0);
}

#[test]
fn remembered_names_follow_every_edit() {
    let mut table = object! {"a": object! {"b": 1}, "": 2};
    let edit = |table: &mut Variant, key: &str, value: Option<i32>| {
        let entries = table.as_object_mut().unwrap();
        entries.remove(key);
        entries.extend(value.map(|value| (key.into(), value.into())));
    };
    for key in 0..200 {
        edit(&mut table, &format!("k{key}"), Some(key));
    }
    for key in 0..200 {
        assert_eq!(get(&table, &format!("v.k{key}")), Some(variant!(key)));
    }
    assert_eq!(
        (get(&table, "v.a.b"), get(&table, "v.")),
        (Some(variant!(1)), Some(variant!(2)))
    );

    edit(&mut table, "k5", None);
    edit(&mut table, "new", Some(3));
    edit(&mut table, "a", None);
    edit(&mut table, "a.b", Some(4));
    let found = ["v.k5", "v.new", "v.a.b"].map(|name| get(&table, name));
    assert_eq!(found, [None, Some(variant!(3)), Some(variant!(4))]);
    assert_eq!(get_member(&table, hash("w"), hash("v.k6")), None);
}
