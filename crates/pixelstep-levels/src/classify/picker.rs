//! Gives each thing its roles, by the user's selectors or else the default rules.

use super::labels::Labels;
use super::options::Options;
use super::rules::Rules;
use super::scene::{Layer, Role};
use super::selector::Selector;
use super::subject::Subject;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason<'a> {
    Rule(&'static str),
    Selector(&'a str),
}

pub(super) type Pick<'a> = (Role<'a>, Reason<'a>);

/// What became of a thing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Fate<'a> {
    #[default]
    Unused,
    Ruled(Role<'a>),
    /// A selector matched it, or it moves: there is nothing to doubt.
    Settled,
}

pub(super) struct Picker<'a> {
    /// In order of precedence.
    selectors: Vec<(Role<'a>, &'a Selector)>,
    ignore: &'a [Selector],
    pub(super) uses_rules: bool,
}

impl<'a> Picker<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let sensors = options
            .sensors
            .iter()
            .map(|(name, s)| (Role::Sensor(name), s));
        let one_ways = options.one_way.iter().map(|s| (Role::OneWay, s));
        let solids = options.solid.iter().map(|s| (Role::Solid, s));
        Self {
            selectors: sensors.chain(one_ways).chain(solids).collect(),
            ignore: &options.ignore,
            uses_rules: options.keep_defaults || options.solid.is_empty(),
        }
    }

    pub(super) fn ignores(&self, subject: &Subject) -> bool {
        let matching = self
            .ignore
            .iter()
            .filter(|selector| selector.matches(subject));
        let mut matching = matching.peekable();
        matching.peek().is_some() && {
            let nearest = self.nearest(subject);
            matching.any(|selector| selector.generation(subject) <= nearest || nearest.is_none())
        }
    }

    /// The generation of the nearest class that a selector gives a role to.
    fn nearest(&self, subject: &Subject) -> Option<usize> {
        let matching = self
            .selectors
            .iter()
            .filter(|(_, selector)| selector.matches(subject));
        matching
            .filter_map(|(_, selector)| selector.generation(subject))
            .min()
    }

    /// With `is_exempt`, not by a selector that makes whole layers solid.
    fn selected(&self, subject: &Subject, is_exempt: bool) -> impl Iterator<Item = Pick<'a>> {
        let nearest = self.nearest(subject);
        let deciding = self.selectors.iter().filter(move |(role, selector)| {
            !(is_exempt && *role == Role::Solid && selector.is_only_layers())
                && selector.matches(subject)
                && selector.generation(subject) <= nearest
        });
        deciding.map(|&(role, selector)| (role, Reason::Selector(selector.text())))
    }

    /// Whether a selector of whole layers gives this one a role other than solid.
    pub(super) fn takes(&self, layer: &Layer) -> bool {
        let mut others = self
            .selectors
            .iter()
            .filter(|(role, _)| *role != Role::Solid);
        others.any(|(_, it)| it.is_only_layers() && it.matches(&Subject::new(layer, None)))
    }

    /// Whether a selector matches it, whatever comes of that.
    pub(super) fn settles(&self, subject: &Subject) -> bool {
        self.selectors.iter().any(|(_, it)| it.matches(subject))
    }

    /// Its role, and its second if it is both a ladder and a one-way.
    pub(super) fn pick(&self, subject: &Subject, rules: Option<&Rules>) -> [Option<Pick<'a>>; 2] {
        if self.ignores(subject) {
            return [None; 2];
        }
        let mut by_rule = match rules {
            _ if !self.uses_rules => None,
            Some(rules) => rules.verdict(subject),
            None => subject.thing.and_then(|thing| thing.verdict),
        };
        let mut first = self.selected(subject, false).next();
        if self.uses_rules && matches!(first, Some((Role::Solid, _))) {
            let own = match rules {
                Some(rules) => rules.in_solid_layer(subject),
                None => by_rule
                    .filter(|(role, _)| *role != Role::Solid && subject.tile().is_none())
                    .map(Some),
            };
            if let Some(own) = own {
                (first, by_rule) = (self.selected(subject, true).next(), own);
            }
        }
        let first = first.or(by_rule.map(|(role, rule)| (role, Reason::Rule(rule))));
        let also = |role: Role<'a>, rule, is_named: bool| {
            let selected = self.selected(subject, false).find(|pick| pick.0 == role);
            selected.or((self.uses_rules && is_named).then_some((role, Reason::Rule(rule))))
        };
        let second = match first {
            Some((Role::OneWay, _)) => also(
                Role::LADDER,
                "named as a sensor",
                subject.labels().any(Labels::is_ladder),
            ),
            Some((Role::LADDER, _)) => also(
                Role::OneWay,
                "marked as one-way",
                subject.own().any(|own| own.one_way),
            ),
            _ => None,
        };
        [first, second]
    }

    /// The role of an object that is a moving platform: one that is called so, or that has a path
    /// and is called a platform or would be ground.
    pub(super) fn platform(
        &self,
        object: &Subject,
        has_path: bool,
        rules: Option<&Rules>,
    ) -> Option<Role<'a>> {
        let is_called = object.says("movingplatform");
        if !(is_called || has_path) || self.ignores(object) {
            return None;
        }
        let is_one_way = object.labels().any(|labels| labels.one_way);
        match self.pick(object, rules)[0] {
            Some((role, _)) if role.is_ground() => Some(role),
            Some((_, Reason::Selector(_))) => None,
            _ if !is_called && !object.says("platform") => None,
            _ => Some(if is_one_way {
                Role::OneWay
            } else {
                Role::Solid
            }),
        }
    }
}
