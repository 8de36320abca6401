//! An app that ticks once an update.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_pixelstep::prelude::*;

#[derive(Deref, DerefMut)]
pub(crate) struct Game(pub App);

#[derive(Resource)]
struct Received<M: Message>(Vec<M>);

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(|app| app.add_plugins(PixelstepPlugin::default()))
    }

    pub(crate) fn with(plugins: impl FnOnce(&mut App) -> &mut App) -> Self {
        let mut app = App::new();
        plugins(app.add_plugins((MinimalPlugins, TransformPlugin)));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let mut game = Self(app);
        game.listen::<Crushed>()
            .listen::<CarryBlocked>()
            .listen::<ControllerEvents>()
            .listen::<SensorEntered>()
            .listen::<SensorExited>();
        game.listen::<LevelSpawned>().finish();
        game.cleanup();
        // The first update only starts the clock.
        game.update();
        game
    }

    pub(crate) fn listen<M: Message + Clone>(&mut self) -> &mut Self {
        let keep = |mut new: MessageReader<M>, mut all: ResMut<Received<M>>| {
            all.0.extend(new.read().cloned())
        };
        self.insert_resource(Received::<M>(Vec::new()))
            .add_systems(Last, keep);
        self
    }

    /// The messages since the last call.
    pub(crate) fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Received<M>>().0)
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// Solid ground from x = -200 to 200, with its top at y = 0.
    pub(crate) fn ground(&mut self) -> Entity {
        self.spawn((Collider::solid(rect(400, 16)), at(-200.0, 0.0)))
    }

    pub(crate) fn tick(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.update());
    }

    /// Updates until another thread has done its part.
    pub(crate) fn wait_for<T>(
        &mut self,
        what: &str,
        mut done: impl FnMut(&mut Self) -> Option<T>,
    ) -> T {
        let start = Instant::now();
        loop {
            self.update();
            if let Some(value) = done(self) {
                return value;
            }
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "gave up waiting for {what}"
            );
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub(crate) fn get<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn xy(&self, entity: Entity) -> (f32, f32) {
        self.world()
            .get::<Transform>(entity)
            .unwrap()
            .translation
            .xy()
            .into()
    }

    pub(crate) fn contacts(&self, entity: Entity) -> Contacts {
        *self.world().get(entity).unwrap()
    }

    pub(crate) fn pixels(&self) -> &PixelWorld {
        self.world().resource()
    }

    pub(crate) fn found_at(&self, x: f32, y: f32) -> Vec<Entity> {
        self.pixels().overlaps_point(Vec2::new(x, y), Filter::ALL)
    }
}

pub(crate) fn rect(width: u32, height: u32) -> Shape {
    Shape::rect(width, height).unwrap()
}

/// 8 px wide, with the origin between the feet.
pub(crate) fn figure(height: u32) -> Shape {
    rect(8, height).with_origin((4, height as i32)).unwrap()
}

pub(crate) fn hero() -> Collider {
    Collider::body(figure(12))
}

pub(crate) fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub(crate) fn going(x: f32, y: f32) -> Velocity {
    Velocity(Vec2::new(x, y))
}
