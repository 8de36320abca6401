//! Asking what an object of a loaded level is.

use std::rc::Rc;

use super::labels::Labels;
use super::names::Name;
use super::scene::{Layer, Thing};
use super::subject::Subject;
use crate::{Object, Properties, Selector};

impl Object {
    /// Whether it is named like the end of a level, such as an exit, a goal, a flag or a door.
    pub fn is_exit(&self) -> bool {
        self.names().any(|name| name.is_exit())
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
