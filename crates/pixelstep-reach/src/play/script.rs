//! A short list of inputs.

use pixelstep::Input;
use smallvec::SmallVec;

/// What a change of buttons is thought to cost, in ticks. It makes routes plain and calm.
const COST_OF_A_CHANGE: u32 = 3;

/// Inputs, each with the number of ticks for which it is held.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script(SmallVec<[(u16, u16); 4]>);

impl Script {
    #[inline]
    pub(crate) fn push(&mut self, input: Input) {
        let bits = u16::from(input);
        match self.0.last_mut() {
            Some((last, ticks)) if *last == bits && *ticks < u16::MAX => *ticks += 1,
            _ => self.0.push((bits, 1)),
        }
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> {
        let held = |&(bits, ticks): &(u16, u16)| std::iter::repeat_n(bits.into(), ticks.into());
        self.0.iter().flat_map(held)
    }

    pub(crate) fn ticks(&self) -> u32 {
        self.0.iter().map(|&(_, ticks)| u32::from(ticks)).sum()
    }

    /// For how long its last input is held.
    pub(crate) fn ticks_of_last(&self) -> u32 {
        self.0.last().map_or(0, |&(_, ticks)| ticks.into())
    }

    pub(crate) fn cost(&self) -> u32 {
        let jumps = self.0.iter().any(|&(bits, _)| Input::from(bits).jump);
        self.ticks()
            + COST_OF_A_CHANGE * ((self.0.len() as u32).saturating_sub(1) + 2 * u32::from(jumps))
    }
}

impl FromIterator<Input> for Script {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut script = Self::default();
        inputs.into_iter().for_each(|input| script.push(input));
        script
    }
}
