//! Changing the settings in play.

use pixelstep::Controller;

use crate::stage::Setup;
use crate::{Character, Error, ErrorKind, Role, Settings, Stage, Value};

impl Stage {
    /// What is set.
    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    /// What a new hero is like.
    pub fn character(&self) -> &Character {
        &self.setup.character
    }

    /// The value of a [setting](Settings) that is in force, whether it was set or follows the level.
    ///
    /// # Errors
    /// If no setting has this name.
    pub fn get(&self, name: &str) -> Result<Value, Error> {
        let level = &self.rooms.all[self.rooms.first].level;
        Ok(self.settings().filled_in(level)?.get(name)?.clone())
    }

    /// Changes one setting: see [`set_settings`](Self::set_settings).
    ///
    /// # Errors
    /// As for [`Settings::set`] and `set_settings`.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let mut settings = self.settings().clone();
        settings.set(name, value)?;
        self.set_settings(settings)
    }

    /// Changes the settings in play. Where that changes the shape, the rules or the feel, every hero
    /// gets the new one. A new `spawn` moves nobody.
    ///
    /// # Errors
    /// If a hero has no room for its new shape, or the change is to `walls`, `[level]` or `[roles]`,
    /// which take a new stage. Nothing changes then.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        let old = self.settings();
        let is_refused =
            |(name, _): &(&str, _)| Settings::is_fixed(name) && old.get(name) != settings.get(name);
        if let Some((name, _)) = settings.iter().chain(old.iter()).find(is_refused) {
            return Err(Error::settings(format!(
                "{name} cannot change on a running stage"
            )));
        }
        let mut new = self.clone();
        new.setup = Setup::new(settings, &self.rooms.all[self.rooms.first].level)?.into();
        new.refit_heroes(self.character())?;
        new.stream()?;
        *self = new;
        Ok(())
    }

    /// Gives the heroes whatever differs between the `old` character and the present one.
    fn refit_heroes(&mut self, old: &Character) -> Result<(), Error> {
        let new = &self.setup.character;
        for hero in self.heroes.iter_mut().flatten() {
            if new.shape != old.shape {
                // A controller that is crouching would stand up in the old shape.
                if hero.controller.is_crouching() {
                    let (feel, velocity) = (hero.controller.feel(), hero.controller.velocity());
                    let water = hero.controller.water();
                    hero.controller = Controller::new(hero.body()).with_feel(feel);
                    hero.controller.set_water(water);
                    hero.controller.set_velocity(velocity)?;
                }
                let cause = "a hero has no room for its new shape";
                (self.world.fit_shape(hero.body(), new.shape.clone()))
                    .map_err(|_| Error::new(ErrorKind::NoPlace, cause))?;
                hero.moved.position = self.world.position(hero.body())?;
            }
            if (&new.shape, &new.crouch, new.ladders) != (&old.shape, &old.crouch, old.ladders) {
                hero.controller.set_crouch(new.crouch.clone());
                (hero.controller).set_ladders(Role::Ladder.tag().filter(|_| new.ladders));
            }
            if new.rules != old.rules {
                self.world.set_rules(hero.body(), new.rules)?;
            }
            hero.set_feel(if new.feel == old.feel {
                hero.feel()
            } else {
                new.feel
            });
        }
        Ok(())
    }
}
