//! Rules, a feel and a stage's settings, each by its name.

use std::collections::BTreeSet;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::Mutex;

use pixelstep::{Feel, Rules};
use pixelstep_bindings::{Value, settings, with_setting, without_setting};

use self::pxs_type::*;
use crate::call::{Text, answer, call, number_in, sized};
use crate::colliders::with_collider;
use crate::controller::{CONTROLLERS, Pilot, pxs_controller};
use crate::stage::{pxs_stage, with_running, with_stage};
use crate::status::pxs_status::{self, *};
use crate::status::{Result, c_string};
use crate::values::{pxs_id, to_id, unknown_value};
use crate::world::{pxs_world, with_world};

/// The rules that a body starts from.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_style {
    /// Seen from the side. Every body has these at first.
    PXS_STYLE_PLATFORMER = 0,
    /// The well-known GameMaker loop exactly, with its faults. It uses only slope_max.
    PXS_STYLE_CLASSIC = 1,
    /// Seen from above, with no floor.
    PXS_STYLE_TOP_DOWN = 2,
}

/// What a value is.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_type {
    /// Nothing is set, or it follows another setting.
    PXS_TYPE_NONE = 0,
    /// True or false, whose number is 1 or 0.
    PXS_TYPE_BOOL = 1,
    /// A number.
    PXS_TYPE_NUMBER = 2,
    /// Text. A setting that is a list or a table is given as JSON.
    PXS_TYPE_TEXT = 3,
}

/// The value of a setting, or of a property in a level.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_value {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// What it is.
    pub kind: pxs_type,
    /// Its number, or else 0.
    pub number: f64,
    /// Its text, or else empty.
    pub text: *const c_char,
    /// A property's name. A setting's is empty.
    pub name: *const c_char,
}

sized!(pxs_value);

/// The strings that results point to, which last as long as this does.
#[derive(Default)]
pub(crate) struct Strings(BTreeSet<CString>);

impl Strings {
    pub(crate) fn keep(&mut self, text: &str) -> *const c_char {
        let text = c_string(text);
        if !self.0.contains(&text) {
            self.0.insert(text.clone());
        }
        self.0.get(&text).map_or(c"".as_ptr(), |kept| kept.as_ptr())
    }

    pub(crate) fn value(&mut self, value: &Value) -> pxs_value {
        let text = match value {
            Value::String(text) => self.keep(text),
            Value::Array(_) | Value::Object(_) => self.keep(&value.to_string()),
            _ => return plain(value),
        };
        pxs_value {
            kind: PXS_TYPE_TEXT,
            text,
            ..plain(value)
        }
    }
}

/// A value that has no text.
fn plain(value: &Value) -> pxs_value {
    let (kind, number) = match (value.as_bool(), value.as_f64()) {
        (Some(switch), _) => (PXS_TYPE_BOOL, u8::from(switch).into()),
        (_, Some(number)) => (PXS_TYPE_NUMBER, number),
        _ => (PXS_TYPE_NONE, 0.0),
    };
    pxs_value {
        size: pxs_value::SIZE,
        kind,
        number,
        text: c"".as_ptr(),
        name: c"".as_ptr(),
    }
}

fn refused(cause: impl std::fmt::Display) -> crate::status::Error {
    PXS_BAD_SETTING.because(cause)
}

/// C has only a number to pass, so a switch takes 0 and 1.
fn typed(old: Option<&Value>, number: f64) -> Value {
    match old {
        Some(Value::Bool(_)) if number == 0.0 || number == 1.0 => (number == 1.0).into(),
        _ => number.into(),
    }
}

fn known<'a>(value: Option<&'a Value>, name: &str) -> Result<&'a Value> {
    value.ok_or_else(|| refused(format!("there is no setting `{name}`")))
}

/// Gives a body the default rules of a style, in place of all that was set.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_style(
    world: *mut pxs_world,
    id: pxs_id,
    style: MaybeUninit<pxs_style>,
) -> pxs_status {
    call(|| {
        let usual = Rules::default();
        let styles = [usual, Rules::classic(usual.slope_max()), Rules::top_down()];
        let number = number_in(style);
        let rules = styles
            .get(number as usize)
            .ok_or_else(|| unknown_value("pxs_style", number))?;
        with_collider(world, id, |it, id| it.set_rules(id, *rules))
    })
}

/// Sets one of a body's rules by its name, such as slope_max or step_max.
///
/// A switch takes 0 or 1.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_rule(
    world: *mut pxs_world,
    id: pxs_id,
    name: Text,
    value: f64,
) -> pxs_status {
    call(|| {
        let (id, name) = (to_id(id)?, name.read("name")?);
        with_world(world, |world| {
            let rules = world.collider(id)?.rules();
            let rules = with_setting(&rules, name, typed(settings(&rules).get(name), value));
            Result::Ok(world.set_rules(id, rules.map_err(refused)?)?)
        })
    })
}

/// One of a body's rules by its name. The one named style is platformer, classic or top_down.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_rule(
    world: *const pxs_world,
    id: pxs_id,
    name: Text,
    value: Option<&mut pxs_value>,
) -> pxs_status {
    // No stage owns these strings, but they are only the three names of styles.
    static STYLES: Mutex<Strings> = Mutex::new(Strings(BTreeSet::new()));
    answer(value, || {
        let name = name.read("name")?;
        let rules = settings(&with_collider(world, id, |it, id| {
            Ok(it.collider(id)?.rules())
        })?);
        let value = known(rules.get(name), name)?;
        Ok(STYLES.lock().expect("nothing panics with it").value(value))
    })
}

/// A stage gives a hero's controller another feel on ice, so the hero has the one to change.
fn with_feel<T>(
    controller: *const pxs_controller,
    body: impl FnOnce(&mut Feel) -> Result<T>,
) -> Result<T> {
    CONTROLLERS.with(controller, |pilot| match *pilot {
        Pilot::Game(ref mut controller) => {
            let mut feel = controller.feel();
            body(&mut feel).inspect(|_| controller.set_feel(feel))
        }
        Pilot::Hero { stage, hero } => with_stage(std::ptr::without_provenance(stage), |stage| {
            let hero = stage.hero_mut(hero)?;
            let mut feel = hero.feel();
            let result = body(&mut feel)?;
            if feel != hero.feel() {
                hero.set_feel(feel);
            }
            Ok(result)
        }),
    })
}

/// Sets one value of its feel by its name, such as jump_height, run_speed or air_jumps.
///
/// A switch takes 0 or 1.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_set_feel(
    controller: *mut pxs_controller,
    name: Text,
    value: f64,
) -> pxs_status {
    call(|| {
        let name = name.read("name")?;
        with_feel(controller, |feel| {
            let value = typed(settings(feel).get(name), value);
            with_setting(feel, name, value)
                .map(|new| *feel = new)
                .map_err(refused)
        })
    })
}

/// Gives one value of its feel the library's default again.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_reset_feel(
    controller: *mut pxs_controller,
    name: Text,
) -> pxs_status {
    call(|| {
        let name = name.read("name")?;
        with_feel(controller, |feel| {
            without_setting(feel, name)
                .map(|new| *feel = new)
                .map_err(refused)
        })
    })
}

/// One value of its feel by its name.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_get_feel(
    controller: *const pxs_controller,
    name: Text,
    value: Option<&mut pxs_value>,
) -> pxs_status {
    answer(value, || {
        let name = name.read("name")?;
        with_feel(controller, |feel| {
            known(settings(feel).get(name), name).map(plain)
        })
    })
}

/// Changes a setting in play, for every hero. The value is written as in a settings file.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_set(stage: *mut pxs_stage, name: Text, value: Text) -> pxs_status {
    call(|| {
        let (name, value) = (name.read("name")?, value.read("value")?);
        with_stage(stage, |stage| {
            let mut settings = stage.settings().clone();
            // The name is checked alone first, or one with `=` in it would be taken apart.
            settings.get(name)?;
            settings.set_from_text(&format!("{name}={value}"))?;
            Ok(stage.set_settings(settings)?)
        })
    })
}

/// The value of a setting that is in force, whether it was set or follows the level.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get(
    stage: *const pxs_stage,
    name: Text,
    value: Option<&mut pxs_value>,
) -> pxs_status {
    answer(value, || {
        with_running(stage, |it| {
            Ok(it.strings.value(&it.stage.get(name.read("name")?)?))
        })
    })
}
