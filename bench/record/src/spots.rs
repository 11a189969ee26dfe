//! The tree of all places that any thread has been, which only grows.
//!
//! A *chain* is a path of calls. A *spot* is a place in one: the function itself, or one of its
//! statements. Recursion makes no longer chains: a site that is open already gets an *echo*, a spot
//! that counts its calls for the open one and is never timed.

use crate::heap::Origin;
use crate::{Site, lock};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, Mutex};

pub const MOST_SPOTS: usize = 65_536;
pub const MOST_DEPTH: usize = 128;
/// The category of a statement's site.
const LINE: &str = "script.line";

pub struct Chain {
    /// Greater than its parent's.
    pub id: usize,
    pub parent: Option<&'static Chain>,
    pub site: Site,
}

impl Chain {
    /// Its sites' names from the outermost on, with `;` between them.
    pub fn text(&self) -> String {
        let file = self.site.source.rsplit('/').next().unwrap_or_default();
        let own = match self.site.category.starts_with("script") {
            true => format!("{}:{}", file.replace(';', ","), self.site.name),
            false => self.site.name.to_owned(),
        };
        self.parent.map_or(own.clone(), |it| it.text() + ";" + &own)
    }

    /// Whether a script is on the way to it.
    pub fn is_scripted(&self) -> bool {
        !self.site.source.is_empty() || self.parent.is_some_and(Self::is_scripted)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Call,
    Line,
    Echo,
    /// Stands for all that is beyond the limits, whose cost stays with the caller.
    Lost,
}

pub struct Spot {
    /// Greater than its parent's.
    pub id: usize,
    pub parent: Option<&'static Spot>,
    pub chain: &'static Chain,
    pub site: Site,
    pub kind: Kind,
    pub origin: Origin,
}

/// The parent of every outermost span, and the place of what happens outside all.
pub static ROOT: Spot = Spot {
    id: 0,
    parent: None,
    chain: &Chain {
        id: 0,
        parent: None,
        site: UNSCOPED,
    },
    site: UNSCOPED,
    kind: Kind::Call,
    origin: Origin::new(),
};
const UNSCOPED: Site = Site::engine("engine.phase", "unscoped");
const LOST: Site = Site::engine("", "");

struct Tree {
    spots: Vec<&'static Spot>,
    children: FxHashMap<(usize, Site), &'static Spot>,
    chains: FxHashMap<(usize, Site), &'static Chain>,
}

static TREE: LazyLock<Mutex<Tree>> = LazyLock::new(|| {
    Mutex::new(Tree {
        spots: vec![&ROOT],
        children: FxHashMap::default(),
        chains: FxHashMap::default(),
    })
});

pub fn all() -> Vec<&'static Spot> {
    lock(&TREE).spots.clone()
}

pub fn by_id(id: usize) -> &'static Spot {
    lock(&TREE).spots[id]
}

impl Spot {
    /// The line of a statement.
    pub fn line(&self) -> Option<u32> {
        (self.site.category == LINE).then_some(self.site.line)
    }

    /// Whether entering it is a call of its chain.
    pub fn is_call(&self) -> bool {
        self.kind != Kind::Lost && self.line().is_none()
    }

    fn upwards(&'static self) -> impl Iterator<Item = &'static Spot> + Clone {
        std::iter::successors(Some(self), |spot| spot.parent)
    }

    /// Where a thread is after it enters `site` from here.
    pub fn child(&'static self, site: &Site) -> &'static Spot {
        let open = self.upwards();
        let mut echoes = open.clone().take_while(|it| it.kind == Kind::Echo);
        let known = echoes.find(|it| it.site == *site);
        if let Some(spot) = known.or((self.kind == Kind::Lost).then_some(self)) {
            return spot;
        }
        let tree = &mut *lock(&TREE);
        if let Some(spot) = tree.children.get(&(self.id, *site)) {
            return spot;
        }
        // The engine's own spans are few, and a run without them could not be read.
        let is_full = tree.spots.len() >= MOST_SPOTS || open.clone().count() >= MOST_DEPTH;
        let is_lost = is_full && (!site.source.is_empty() || self.chain.is_scripted());
        let (site, kind, chain) = match open.clone().find(|it| it.site == *site) {
            _ if is_lost => (LOST, Kind::Lost, self.chain),
            Some(first) => (*site, Kind::Echo, first.chain),
            None if site.category == LINE => (*site, Kind::Line, self.chain),
            None => (*site, Kind::Call, tree.chain(self.chain, site)),
        };
        tree.children.entry((self.id, site)).or_insert_with(|| {
            let spot = Box::leak(Box::new(Spot {
                id: tree.spots.len(),
                parent: Some(self),
                chain,
                site,
                kind,
                origin: Origin::new(),
            }));
            tree.spots.push(spot);
            spot
        })
    }
}

impl Tree {
    fn chain(&mut self, parent: &'static Chain, site: &Site) -> &'static Chain {
        let id = self.chains.len() + 1;
        self.chains.entry((parent.id, *site)).or_insert_with(|| {
            Box::leak(Box::new(Chain {
                id,
                parent: (parent.id != 0).then_some(parent),
                site: *site,
            }))
        })
    }
}
