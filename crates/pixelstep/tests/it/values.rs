//! Ids, filters, and arithmetic on points and velocities.

use pixelstep::{Error, Filter, Id, MAX_SPEED, Point, Velocity};

use crate::support::Scene;

#[test]
fn an_id_comes_back_from_its_bits() {
    let mut scene = Scene::flat();
    let old = scene.hero(0, 0);
    scene.remove(old).unwrap();
    let new = scene.hero(0, 0);
    for id in [old, new] {
        assert_eq!(Id::from_bits(id.to_bits()), Some(id));
    }
    assert_eq!([0, 7].map(Id::from_bits), [None, None]);
    for bits in [u64::MAX, 1 << 32 | u64::from(u32::MAX), 1 << 32 | 2] {
        let id = Id::from_bits(bits).unwrap();
        assert_eq!(scene.position(id), Err(Error::StaleId(id)));
    }
}

#[test]
fn exclusions_add_up_and_are_refused_past_the_limit() {
    let mut scene = Scene::default();
    let ids: Vec<_> = (0..11).map(|x| scene.block(x, 0, 20, 1)).collect();
    let found = |filter| scene.overlaps_point((15, 0), filter).unwrap();
    let excluding = |filter: Filter, ids: &[Id]| filter.excluding(ids.iter().copied());

    let three = excluding(excluding(Filter::ALL, &ids[..1]).unwrap(), &ids[1..3]).unwrap();
    assert_eq!(found(three), ids[3..]);
    let full = excluding(three, &ids[1..Filter::MAX_EXCLUSIONS]).unwrap();
    assert_eq!(found(full), ids[8..]);
    assert_eq!(
        scene.cast_ray((-5, 0), (30, 0), full).unwrap().unwrap().id,
        ids[8]
    );
    assert_eq!(
        excluding(full, &ids[8..9]),
        Err(pixelstep::Error::TooManyExclusions)
    );
}

#[test]
fn points_stop_at_the_ends_of_their_range() {
    let mut point = Point::new(3, -4);
    point += (1, 1);
    point -= Point::new(2, 0);
    point *= 3;
    assert_eq!(-point, Point::new(-6, 9));

    let far = Point::new(i32::MAX, i32::MIN);
    assert_eq!([far + far, far * 2, far - (-1, 1)], [far; 3]);
    assert_eq!(-far, Point::new(-i32::MAX, i32::MAX));
}

#[test]
fn velocities_round_to_nearest_and_the_same_in_a_mirror() {
    let mut velocity = Velocity::from((3, -4));
    velocity += (1.0, 0.5);
    velocity -= Velocity::from((2, 0));
    velocity *= 3;
    velocity *= 0.5;
    velocity /= -2;
    assert_eq!(-velocity, (1.5, -2.625).into());

    for (bits, half, third) in [(1, 1, 0), (2, 1, 1), (3, 2, 1), (4, 2, 1)] {
        let both = |bits: i32| Velocity::from_bits(bits, -bits);
        assert_eq!([both(bits) * 0.5, both(bits) / 2], [both(half); 2]);
        assert_eq!(both(bits) / -3, both(-third));
    }
}

#[test]
fn an_invalid_velocity_stays_invalid() {
    let (fast, one) = (Velocity::from((MAX_SPEED, 0)), Velocity::from((1, 1)));
    let invalid = [
        fast + one,
        -fast - one,
        fast * i32::MAX,
        fast * f32::MAX,
        one / 0,
        Velocity::ZERO * f32::NAN,
        Velocity::ZERO * f32::INFINITY,
        Velocity::from_bits(i32::MIN, i32::MAX),
    ];
    for bad in invalid {
        let mended = [
            bad,
            -bad,
            bad - bad,
            bad - fast,
            fast + bad,
            bad * 0.0,
            bad / i32::MIN,
        ];
        assert!(mended.iter().all(|it| !it.is_valid()), "{mended:?}");
    }
    assert_eq!((fast + one).y(), 1.0);
}
