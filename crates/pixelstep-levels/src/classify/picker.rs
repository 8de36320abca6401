//! Gives each thing its roles, by the user's selectors or else the default rules.

use super::labels::Labels;
use super::options::Options;
use super::scene::{Defaults, Role, Verdict};
use super::selector::Selector;
use super::subject::Subject;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason<'a> {
    Rule(&'static str),
    Selector(&'a str),
}

pub(super) type Pick<'a> = (Role<'a>, Reason<'a>);

pub(super) struct Picker<'a> {
    /// In order of precedence.
    selectors: Vec<(Role<'a>, &'a Selector)>,
    ignore: &'a [Selector],
    pub(super) uses_rules: bool,
}

impl<'a> Picker<'a> {
    pub(super) fn new(options: &'a Options, defaults: &Defaults) -> Self {
        let sensors = options
            .sensors
            .iter()
            .map(|(name, s)| (Role::Sensor(name), s));
        let one_ways = options.one_way.iter().map(|s| (Role::OneWay, s));
        let solids = options.solid.iter().map(|s| (Role::Solid, s));
        let is_legend = matches!(
            defaults,
            Defaults::Own {
                are_guesses: false,
                ..
            }
        );
        let is_replaced = !options.solid.is_empty() || !(is_legend || options.one_way.is_empty());
        Self {
            selectors: sensors.chain(one_ways).chain(solids).collect(),
            ignore: &options.ignore,
            uses_rules: options.keep_defaults || !is_replaced,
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

    fn selected(&self, subject: &Subject) -> impl Iterator<Item = Pick<'a>> {
        let nearest = self.nearest(subject);
        let deciding = self.selectors.iter().filter(move |(_, selector)| {
            selector.matches(subject) && selector.generation(subject) <= nearest
        });
        deciding.map(|&(role, selector)| (role, Reason::Selector(selector.text())))
    }

    /// Its role, and its second if it is both a ladder and a one-way.
    pub(super) fn pick(&self, subject: &Subject, verdict: Verdict) -> [Option<Pick<'a>>; 2] {
        if self.ignores(subject) {
            return [None; 2];
        }
        let by_rule = verdict.filter(|_| self.uses_rules);
        let first = self.selected(subject).next();
        let first = first.or(by_rule.map(|(role, rule)| (role, Reason::Rule(rule))));
        let also = |role: Role<'a>, rule, is_named: bool| {
            let selected = self.selected(subject).find(|pick| pick.0 == role);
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
        verdict: Verdict,
    ) -> Option<Role<'a>> {
        let is_called = object.says("movingplatform");
        if !(is_called || has_path) || self.ignores(object) {
            return None;
        }
        let is_one_way = object.labels().any(|labels| labels.one_way);
        match self.pick(object, verdict)[0] {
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
