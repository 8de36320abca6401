//! Asking what an object of a loaded level is.

use std::rc::Rc;

use super::labels::Labels;
use super::names::Name;
use super::scene::{Layer, Thing};
use super::selector::Selector;
use super::subject::Subject;
use crate::level::{Object, Properties};

const DESTINATIONS: &[&str] = &["level", "room", "map", "scene", "stage", "next"];

impl Object {
    /// Whether it surely ends the level: it is named like an exit, a goal or a flag, or it is a
    /// [door](Self::is_door) with a property that names another level.
    pub fn is_exit(&self) -> bool {
        let leads_out = || {
            let mut set = self.properties.iter().filter(|(_, value)| value.is_true());
            set.any(|(name, _)| Name::new(name).has_word(DESTINATIONS))
        };
        self.names().any(|name| name.is_exit()) || (self.is_door() && leads_out())
    }

    /// Whether it is named like a door or a portal, which may lead out of the level or on through it.
    pub fn is_door(&self) -> bool {
        self.names().any(|name| name.is_door())
    }

    /// Whether it is named like something to pick up, such as a coin, a gem, a key or an item.
    pub fn is_pickup(&self) -> bool {
        self.names().any(|name| name.is_prize())
    }

    /// Whether `selector` matches its own layer, class, name, properties or tile. Unlike a selector
    /// in the options, this does not look at a layer's groups or a GameMaker object's parents.
    ///
    /// ```
    /// let mut coin = pixelstep_levels::Object::default();
    /// coin.class = "GoldCoin".into();
    /// assert!(coin.matches(&"class:gold_coin".parse()?) && coin.is_pickup() && !coin.is_exit());
    /// assert!(!coin.matches(&"class:coin".parse()?));
    /// # Ok::<(), pixelstep_levels::Error>(())
    /// ```
    pub fn matches(&self, selector: &Selector) -> bool {
        let layer = Layer {
            labels: vec![Rc::new(Labels::new(
                &self.layer,
                &[],
                &Properties::default(),
            ))],
            ..Layer::default()
        };
        let thing = Thing {
            own: vec![Rc::new(Labels::new(
                &self.name,
                &[&self.class],
                &self.properties,
            ))],
            tile: self.tile.as_ref().map(|tile| tile.id),
            ..Thing::default()
        };
        selector.matches(&Subject::new(&layer, &thing))
    }

    /// Its class and its name or, with neither, its layer's name.
    fn names(&self) -> impl Iterator<Item = Name> {
        let is_bare = self.class.is_empty() && self.name.is_empty();
        let names = [&self.class, if is_bare { &self.layer } else { &self.name }];
        names.into_iter().map(|name| Name::new(name))
    }
}
