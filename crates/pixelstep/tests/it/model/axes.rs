//! Turning the whole model, so that the rules need know only upright bodies.

use pixelstep::Side;

use super::{DOWN, Model};
use crate::turned::{SIDES, Symmetry, Xy, xy};

pub(super) fn side(way: Xy) -> Side {
    *SIDES.iter().find(|side| xy(side.unit()) == way).unwrap()
}

impl Model {
    /// Does something with the model turned so that `body` is upright. `work` is told how it is turned.
    pub(super) fn upright<T>(
        &mut self,
        body: usize,
        work: impl FnOnce(&mut Self, Symmetry) -> T,
    ) -> T {
        if self.things[body].down == DOWN {
            return work(self, Symmetry::NONE);
        }
        let back = Symmetry::to(side(self.things[body].down));
        self.turn(back.inverse());
        let result = work(self, back.inverse());
        self.turn(back);
        result
    }

    fn turn(&mut self, by: Symmetry) {
        self.things.iter_mut().for_each(|thing| thing.turn_by(by));
        self.diary.turn_by(by);
    }
}
