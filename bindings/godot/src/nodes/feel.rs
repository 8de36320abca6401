//! `PixelFeel`, whose properties are the core's settings under their own names.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pixelstep::Feel;
use pixelstep_bindings::{Value, settings, with_setting, without_setting};

/// How [method PixelBody2D.move_by_input] runs and jumps.
///
/// Its properties are the settings of pixelstep's controller. Speeds are in pixels a tick, and times in ticks. A setting that shows -1 follows another.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct PixelFeel {
    pub(super) feel: Feel,
    base: Base<Resource>,
}

fn get(feel: Feel, name: &StringName) -> Option<Variant> {
    let name = name.to_string();
    Some(match settings(&feel).get(&name)? {
        Value::Bool(is_on) => is_on.to_variant(),
        Value::Null if name.ends_with("speed") => (-1.0).to_variant(),
        Value::Null => (-1).to_variant(),
        number => number
            .as_i64()
            .map(Variant::from)
            .or(number.as_f64().map(Variant::from))?,
    })
}

/// A setting's value, from a script's.
fn value(variant: &Variant) -> Value {
    match variant.get_type() {
        VariantType::BOOL => variant.to::<bool>().into(),
        VariantType::INT => variant.to::<i64>().into(),
        VariantType::FLOAT if variant.to::<f64>().is_finite() => variant.to::<f64>().into(),
        _ => variant.to_string().into(),
    }
}

#[godot_api]
impl IResource for PixelFeel {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let property =
            |name: &String| match get(Feel::default(), &name.into()).map(|it| it.get_type()) {
                Some(VariantType::BOOL) => PropertyInfo::new_export::<bool>(name),
                Some(VariantType::INT) => PropertyInfo::new_export::<i64>(name),
                _ => PropertyInfo::new_export::<f64>(name),
            };
        settings(&self.feel).keys().map(property).collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        get(self.feel, &property)
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        get(Feel::default(), &property)
    }

    fn on_set(&mut self, property: StringName, variant: Variant) -> bool {
        let (name, value) = (property.to_string(), value(&variant));
        let Some(default) = settings(&Feel::default()).remove(&name) else {
            return false;
        };
        let feel = match default.is_null() && value.as_f64() == Some(-1.0) {
            true => without_setting(&self.feel, &name),
            false => with_setting(&self.feel, &name, value),
        };
        match feel {
            Ok(feel) => {
                self.feel = feel;
                self.base_mut().emit_changed();
            }
            Err(fault) => godot_error!("pixelstep: PixelFeel {}: {fault}", self.base().get_path()),
        }
        true
    }
}
