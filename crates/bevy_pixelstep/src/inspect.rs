//! What an inspector sees, and its edits.

use bevy::prelude::*;

use crate::collider::Collider;
use crate::contacts::Contacts;
use crate::controller::{Controller, ControllerInput};
use crate::interpolate::Interpolate;
use crate::level::{LevelAnchor, LevelMaterial, LevelPart};
use crate::movement::{Bouncing, MoveStraight, MoveTo, TurnTo, Velocity};
use crate::reflect::{
    CrouchRemote, FeelRemote, InputRemote, KindRemote, RulesRemote, ShapeRemote, SideRemote, Tuning,
};

pub(crate) fn plugin(app: &mut App) {
    // Bevy's automatic registration can be off, and never covers the types of another crate.
    app.register_type::<(Collider, Controller, ControllerInput, Contacts, Tuning)>()
        .register_type::<(
            Velocity,
            MoveTo,
            TurnTo,
            MoveStraight,
            Bouncing,
            Interpolate,
        )>()
        .register_type::<(LevelAnchor, LevelPart, LevelMaterial)>()
        .register_type::<(KindRemote, ShapeRemote, CrouchRemote, RulesRemote)>()
        .register_type::<(FeelRemote, SideRemote, InputRemote)>()
        .add_systems(First, apply_tuning);
}

fn apply_tuning(mut bodies: Query<(&mut Tuning, &mut Collider, Option<&mut Controller>)>) {
    for (mut tuning, mut collider, controller) in &mut bodies {
        if let Some(rules) = Tuning::edited_rules(tuning.reborrow(), collider.rules) {
            collider.rules = rules;
        }
        if let Some(mut controller) = controller
            && let Some(feel) = Tuning::edited_feel(tuning, controller.feel)
        {
            controller.feel = feel;
        }
    }
}
