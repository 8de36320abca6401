//! A feel and rules as plain fields, for an inspector.

use bevy::prelude::*;
use pixelstep::{Feel, Rules};

/// Shows the entity's [`Feel`] and [`Rules`] to an inspector, a field for each setting, and passes
/// edits back once a frame. A [`Controller`](crate::Controller) comes with it; add it to any other
/// body yourself.
///
/// Its reflection paths are the settings' names, such as `feel.jump_height` and `rules.slope_max`.
/// Code should set [`Controller::feel`](crate::Controller::feel) and
/// [`Collider::rules`](crate::Collider::rules) instead.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Tuning {
    feel: FeelFields,
    rules: RulesFields,
}

impl Tuning {
    /// The new rules if their fields were edited. Otherwise the fields follow `real`.
    pub(crate) fn edited_rules(tuning: Mut<Self>, real: Rules) -> Option<Rules> {
        RulesFields::sync(tuning.map_unchanged(|it| &mut it.rules), real)
    }

    pub(crate) fn edited_feel(tuning: Mut<Self>, real: Feel) -> Option<Feel> {
        FeelFields::sync(tuning.map_unchanged(|it| &mut it.feel), real)
    }
}

/// Declares a struct with a field for each setting. `optional` ones follow another until set.
macro_rules! fields {
    (
        $name:ident for $real:ty, from $blank:expr;
        $($with:ident, $field:ident: $type:ty;)*
        $(=> optional $($o_with:ident, $o_field:ident: $o_type:ty;)*)?
    ) => {
        #[derive(Clone, Debug, Reflect)]
        #[reflect(Clone, Default)]
        struct $name {
            $($field: $type,)*
            $($($o_field: Option<$o_type>,)*)?
            /// What the fields stood for when they were last looked at.
            #[reflect(ignore)]
            known: $real,
        }

        impl Default for $name {
            fn default() -> Self {
                Self::of(default())
            }
        }

        impl $name {
            fn of(known: $real) -> Self {
                Self {
                    $($field: known.$field(),)*
                    $($($o_field: known.$o_field(),)*)?
                    known,
                }
            }

            fn applied_to(&self, real: $real) -> $real {
                let real = $blank(real)$(.$with(self.$field))*;
                $($(let real = self.$o_field.map_or(real, |value| real.$o_with(value));)*)?
                real
            }

            /// Returns the new value if the fields were edited, and otherwise follows `real`.
            fn sync(mut fields: Mut<Self>, real: $real) -> Option<$real> {
                if fields.applied_to(fields.known) != fields.known {
                    fields.known = fields.applied_to(real);
                    return Some(fields.known);
                }
                if real != fields.known {
                    *fields = Self::of(real);
                }
                None
            }
        }
    };
}

fields! {
    FeelFields for Feel, from |_| Feel::default();
    with_run_speed, run_speed: f32;
    with_fall_speed, fall_speed: f32;
    with_wall_slide_speed, wall_slide_speed: f32;
    with_climb_speed, climb_speed: f32;
    with_crouch_speed, crouch_speed: f32;
    with_wall_climb_speed, wall_climb_speed: f32;
    with_dash_speed, dash_speed: f32;
    with_gravity_scale, gravity_scale: f32;
    with_fall_gravity, fall_gravity: f32;
    with_apex_gravity, apex_gravity: f32;
    with_apex_speed, apex_speed: f32;
    with_wind, wind: f32;
    with_slope_gravity, slope_gravity: f32;
    with_loop_speed, loop_speed: f32;
    with_swim_speed, swim_speed: f32;
    with_stroke_speed, stroke_speed: f32;
    with_water_drag, water_drag: f32;
    with_buoyancy, buoyancy: f32;
    with_swing_push, swing_push: f32;
    with_jump_height, jump_height: u16;
    with_ticks_to_apex, ticks_to_apex: u8;
    with_ticks_to_run, ticks_to_run: u8;
    with_air_ticks_to_run, air_ticks_to_run: u8;
    with_coyote_ticks, coyote_ticks: u8;
    with_buffer_ticks, buffer_ticks: u8;
    with_unstick_radius, unstick_radius: u8;
    with_air_jumps, air_jumps: u8;
    with_dash_ticks, dash_ticks: u8;
    with_dash_nudge, dash_nudge: u8;
    with_wall_jump_reach, wall_jump_reach: u8;
    with_wall_jump_lock_ticks, wall_jump_lock_ticks: u8;
    with_wall_coyote_ticks, wall_coyote_ticks: u8;
    with_variable_jump, variable_jump: bool;
    with_drop_through, drop_through: bool;
    with_lift_momentum, lift_momentum: bool;
    with_wall_slide, wall_slide: bool;
    with_wall_jump, wall_jump: bool;
    with_wall_climb, wall_climb: bool;
    with_loops, loops: bool;
    with_ledge_grab, ledge_grab: bool;
    => optional
    with_ticks_to_stop, ticks_to_stop: u8;
    with_ticks_to_turn, ticks_to_turn: u8;
    with_air_ticks_to_stop, air_ticks_to_stop: u8;
    with_air_ticks_to_turn, air_ticks_to_turn: u8;
    with_wall_jump_speed, wall_jump_speed: f32;
}

// The style has no builder, so it comes from the collider's rules.
fields! {
    RulesFields for Rules, from std::convert::identity;
    with_slope_max, slope_max: u8;
    with_step_max, step_max: u8;
    with_corner_nudge, corner_nudge: u8;
    with_side_nudge, side_nudge: u8;
    with_fall_nudge, fall_nudge: u8;
    with_slide_steep, slide_steep: bool;
    with_stop_at_ledges, stop_at_ledges: bool;
    with_uphill_cost, uphill_cost: f32;
    with_downhill_cost, downhill_cost: f32;
}
