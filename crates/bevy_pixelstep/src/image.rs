//! Shapes from pictures.

use std::sync::Arc;

use bevy::asset::{AsAssetId, AssetEventSystems};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use pixelstep::Shape;

use crate::collider::Collider;
use crate::link::log_bad_value;

/// Gives the entity a [`Collider`] in the shape of a picture's opaque pixels, once that has loaded.
/// When the picture or this component changes, so does the collider's shape.
///
/// The origin is in the middle, like a sprite's. The picture must be uncompressed and kept in the
/// main world, as a loaded PNG is.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_pixelstep::prelude::*;
///
/// fn spawn_rock(mut commands: Commands, assets: Res<AssetServer>) {
///     let image = assets.load("rock.png");
///     commands.spawn((Sprite::from_image(image.clone()), ImageCollider::new(image, Collider::solid)));
/// }
/// ```
#[derive(Component, Clone)]
#[require(Transform)]
pub struct ImageCollider {
    image: Handle<Image>,
    collider: Arc<dyn Fn(Shape) -> Collider + Send + Sync>,
    rect: Option<URect>,
    origin: Option<IVec2>,
    alpha_threshold: u8,
}

impl ImageCollider {
    /// `collider` makes the collider from the shape: [`Collider::solid`], say, or a closure.
    pub fn new(
        image: Handle<Image>,
        collider: impl Fn(Shape) -> Collider + Send + Sync + 'static,
    ) -> Self {
        Self {
            image,
            collider: Arc::new(collider),
            rect: None,
            origin: None,
            alpha_threshold: 128,
        }
    }

    /// Uses only this part of the picture, such as one frame of an atlas.
    #[must_use]
    pub fn with_rect(self, rect: URect) -> Self {
        Self {
            rect: Some(rect),
            ..self
        }
    }

    /// Sets the origin, in pixels right and down from the top-left corner of the part that is used.
    #[must_use]
    pub fn with_origin(self, origin: IVec2) -> Self {
        Self {
            origin: Some(origin),
            ..self
        }
    }

    /// Sets the least alpha at which a pixel collides. The default is 128.
    #[must_use]
    pub fn with_alpha_threshold(self, alpha_threshold: u8) -> Self {
        Self {
            alpha_threshold,
            ..self
        }
    }

    fn shape(&self, image: &Image) -> Result<Shape, Box<dyn std::error::Error>> {
        let rect = self
            .rect
            .unwrap_or(URect::from_corners(UVec2::ZERO, image.size()));
        if rect.is_empty() || rect.max.cmpgt(image.size()).any() {
            let (min, max, size) = (rect.min, rect.max, image.size());
            return Err(format!("{min} to {max} is not a part of a picture of size {size}").into());
        }
        // If one pixel can be read, all can.
        image.get_color_at(rect.min.x, rect.min.y)?;
        // Bevy loads a 16-bit grey-and-alpha PNG as red and green.
        let has_two_channels = image.texture_descriptor.format.components() == 2;
        let alpha = |color: Color| match has_two_channels {
            true => color.to_linear().green,
            false => color.alpha(),
        };
        let shape = Shape::from_fn(rect.width(), rect.height(), |x, y| {
            let color = image.get_color_at(rect.min.x + x, rect.min.y + y);
            color.is_ok_and(|color| (alpha(color) * 255.0).round() >= self.alpha_threshold.into())
        })?;
        let origin = self.origin.unwrap_or((rect.size() / 2).as_ivec2());
        Ok(shape.with_origin(origin.to_array())?)
    }
}

impl AsAssetId for ImageCollider {
    type Asset = Image;

    fn as_asset_id(&self) -> AssetId<Image> {
        self.image.id()
    }
}

pub(crate) fn plugin(app: &mut App) {
    let system = trace_images.run_if(resource_exists::<Assets<Image>>);
    app.add_systems(PostUpdate, system.after(AssetEventSystems));
}

type Outdated = Or<(Changed<ImageCollider>, AssetChanged<ImageCollider>)>;

/// An error was logged for this entity's picture.
#[derive(Component)]
struct Refused;

#[derive(QueryData)]
#[query_data(mutable)]
struct Traced {
    who: NameOrEntity,
    source: &'static ImageCollider,
    collider: Option<&'static mut Collider>,
    refused: Has<Refused>,
}

fn trace_images(
    mut commands: Commands,
    images: Res<Assets<Image>>,
    mut traced: Query<Traced, Outdated>,
) {
    for TracedItem {
        who,
        source,
        collider,
        refused,
    } in &mut traced
    {
        let Some(image) = images.get(&source.image) else {
            continue;
        };
        match (source.shape(image).map(&*source.collider), collider) {
            (Ok(new), Some(mut old)) => old.shape = new.shape,
            (Ok(new), None) => _ = commands.entity(who.entity).try_insert(new),
            (Err(_), _) if refused => {}
            (Err(cause), _) => {
                log_bad_value(&who, "ImageCollider", &cause);
                commands.entity(who.entity).try_insert(Refused);
            }
        }
    }
}
