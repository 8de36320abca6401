//! Keeps components and the library's world in step.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::name::NameOrEntityItem;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use pixelstep::{Error, Id};

use crate::collider::Collider;
use crate::controller::Controller;
use crate::coordinates::{nearest_corner, to_bevy};
use crate::link::Link;
use crate::world::PixelWorld;

/// `GlobalTransform` is a frame old when a tick runs, so positions are added up here.
#[derive(SystemParam)]
pub(crate) struct Ancestry<'w, 's> {
    ancestors:
        Query<'w, 's, (Option<&'static Transform>, Option<&'static ChildOf>), Allow<Disabled>>,
}

impl Ancestry<'_, '_> {
    /// The sum of the translations of `parent` and its ancestors. `None` if a disabling component
    /// hides one of them from the query.
    fn offset(&self, mut parent: Option<Entity>) -> Option<Vec2> {
        let mut sum = Vec2::ZERO;
        while let Some(entity) = parent {
            let (Some(transform), child_of) = self.ancestors.get(entity).ok()? else {
                break;
            };
            sum += transform.translation.xy();
            parent = child_of.map(ChildOf::parent);
        }
        Some(sum)
    }
}

/// Adds new colliders, and teleports those whose `Transform`, or an ancestor's, has changed.
pub(crate) fn place_colliders(
    mut pixels: ResMut<PixelWorld>,
    mut colliders: Query<(
        NameOrEntity,
        &Collider,
        &Transform,
        Option<&ChildOf>,
        &mut Link,
    )>,
    ancestry: Ancestry,
) {
    let mut new = Vec::new();
    // Siblings, such as the tiles of a map, mostly come one after another.
    let mut last = (None, Some(Vec2::ZERO));
    for (who, collider, transform, child_of, mut link) in &mut colliders {
        let parent = child_of.map(ChildOf::parent);
        if parent != last.0 {
            last = (parent, ancestry.offset(parent));
        }
        let (translation, offset) = (transform.translation.xy(), last.1.unwrap_or(link.offset));
        if link.id.is_some() && (translation, offset) == (link.translation, link.offset) {
            continue;
        }
        let Some(position) = link.check(&who, "Transform", nearest_corner(translation + offset))
        else {
            continue;
        };
        (link.translation, link.offset, link.position) = (translation, offset, position);
        match link.id {
            Some(id) => _ = link.check(&who, "Transform", pixels.core.teleport(id, position)),
            None => new.push((who, collider, link)),
        }
    }
    new.sort_unstable_by_key(|(who, _, link)| (link.order, who.entity.index_u32()));
    for (who, collider, mut link) in new {
        add(&mut pixels, &who, collider, &mut link);
    }
}

/// Adds the collider at the link's position, in place of any that the entity had.
fn add(pixels: &mut PixelWorld, who: &NameOrEntityItem, collider: &Collider, link: &mut Link) {
    let added = pixels.insert(who.entity, collider.to_core().at(link.position));
    link.id = link.check(who, "Collider", added).or(link.id);
    link.down = Some(collider.down);
}

/// Passes on changes to `Collider`s.
pub(crate) fn update_colliders(
    mut pixels: ResMut<PixelWorld>,
    mut colliders: Query<(NameOrEntity, Ref<Collider>, Option<&Controller>, &mut Link)>,
) {
    let mut changed: Vec<_> = colliders
        .iter_mut()
        .filter(|(_, collider, _, link)| collider.is_changed() || link.shape_pending)
        .collect();
    // Whether a shape fits can depend on the changes before it.
    changed.sort_unstable_by_key(|(.., link)| link.order);
    for (who, collider, controller, mut link) in changed {
        let Some(id) = link.id else { continue };
        if pixels
            .core
            .collider(id)
            .is_ok_and(|old| old.kind() != collider.kind)
        {
            add(&mut pixels, &who, &collider, &mut link);
            continue;
        }
        let belt = pixels.core.set_surface_speed(id, collider.surface_speed);
        link.check(&who, "Collider::surface_speed", belt);
        if link.down.replace(collider.down) != Some(collider.down) {
            _ = pixels.core.set_down(id, collider.down);
        }
        let crouching = controller.is_some_and(Controller::is_crouching);
        let pending = update(&mut pixels.core, id, &collider, crouching);
        link.shape_pending = link.check(&who, "Collider", pending).unwrap_or(false);
    }
}

/// Returns whether the shape has to wait.
fn update(
    core: &mut pixelstep::World,
    id: Id,
    collider: &Collider,
    crouching: bool,
) -> Result<bool, Error> {
    // Each of these two empties the library's cache, and a rollback marks all colliders as changed.
    if core.collider(id)?.layers() != collider.layers {
        core.set_layers(id, collider.layers)?;
    }
    let mask = collider.mask.unwrap_or(collider.layers);
    if core.collider(id)?.mask() != mask {
        core.set_mask(id, mask)?;
    }
    core.set_enabled(id, collider.enabled)?;
    core.set_tag(id, collider.tag())?;
    if collider.kind.is_body() {
        core.set_rules(id, collider.rules)?;
    }
    if crouching || *core.original_shape(id)? == collider.shape {
        return Ok(crouching);
    }
    let angle = core.angle(id)?;
    if angle != 0.0 {
        // It must not sweep through bodies on its way back to its angle.
        core.set_enabled(id, false)?;
        let turned = (core.set_shape(id, collider.shape.clone()))
            .and_then(|()| core.turn_platform_to(id, angle));
        core.set_enabled(id, collider.enabled)?;
        return turned.map(|_| false);
    }
    match core.set_shape(id, collider.shape.clone()) {
        Err(Error::Blocked(_)) => Ok(true),
        result => result.map(|()| false),
    }
}

/// Writes the positions of the colliders that have moved, and mends `Transform`s that are NaN.
pub(crate) fn write_transforms(
    pixels: Res<PixelWorld>,
    mut colliders: Query<(&mut Transform, &mut Link)>,
) {
    for (mut transform, mut link) in &mut colliders {
        let Some(position) = link.id.and_then(|id| pixels.core.position(id).ok()) else {
            continue;
        };
        if position != link.position || !transform.translation.xy().is_finite() {
            (link.position, link.translation) = (position, to_bevy(position) - link.offset);
            transform.translation = link.translation.extend(transform.translation.z);
        }
    }
}
