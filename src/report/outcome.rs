//! How an [`Outcome`] is saved in a report, and read back from one of any age.

use super::{Comparison, Ended, GainsReport, RaceReport, Report};
use crate::campaign::End;
use crate::core::{Finding, Outcome, Reason};

impl Report {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Compare(run) => run.outcome(),
            Self::Gains(gains) => gains.outcome(),
            Self::Race(race) => race.outcome(),
            Self::Faults(run) => Outcome::of(run.faults.iter().any(|fault| !fault.caught), None),
        }
    }

    pub fn into_comparison(self) -> Option<Comparison> {
        if let Self::Compare(run) = self { Some(run) } else { None }
    }

    pub fn findings_mut(&mut self) -> &mut [Finding] {
        match self {
            Self::Compare(Comparison { findings, .. })
            | Self::Gains(GainsReport { findings, .. })
            | Self::Race(RaceReport { findings, .. }) => findings,
            Self::Faults(_) => &mut [],
        }
    }

    pub fn findings(&self) -> &[Finding] {
        match self {
            Self::Compare(Comparison { findings, .. })
            | Self::Gains(GainsReport { findings, .. })
            | Self::Race(RaceReport { findings, .. }) => findings,
            Self::Faults(_) => &[],
        }
    }
}

impl Comparison {
    /// Saves why the work came to an end, and any reason why that is no pass.
    pub fn conclude(&mut self, end: &End, reason: Option<Reason>) {
        self.ended = match (end, &reason) {
            (End::Findings, None) => Ended::Finding,
            (End::Interrupted, _) | (_, Some(Reason::Interrupted)) => Ended::Interrupted,
            (_, Some(Reason::Unable(_) | Reason::OwnDraws(_))) => Ended::Error,
            (_, Some(Reason::TooLittle(_))) => Ended::Unfinished,
            (End::Time, None) => Ended::Time,
            (_, None) => Ended::Cases,
        };
        self.error = reason.as_ref().filter(|_| self.ended == Ended::Error).map(Reason::to_string);
        self.no_verdict = reason.filter(|_| self.findings.is_empty()).map(|why| why.to_string());
    }

    pub fn outcome(&self) -> Outcome {
        let too_little = |why: &str| Some(Reason::TooLittle(why.to_owned()));
        let reason = match (self.ended, self.error.as_ref().or(self.no_verdict.as_ref())) {
            (Ended::Error, why) => {
                Some(Reason::Unable(why.map_or("the run failed", |why| why).into()))
            }
            (Ended::Interrupted, _) => Some(Reason::Interrupted),
            (_, Some(why)) => too_little(why),
            _ if self.compared == 0 => too_little("nothing was compared"),
            (Ended::Unfinished | Ended::Finding, None) => too_little("the run is incomplete"),
            (Ended::Cases | Ended::Time, None) => None,
        };
        Outcome::of(!self.findings.is_empty(), reason)
    }
}

impl GainsReport {
    pub fn outcome(&self) -> Outcome {
        let unchecked = "no two rows finished a position, so no values were compared";
        let unchecked = (self.table.checked == 0).then(|| Reason::TooLittle(unchecked.into()));
        let has_failed = !self.table.discrepancies.is_empty() || !self.regressions.is_empty();
        Outcome::of(has_failed, self.no_verdict.clone().map(Reason::Unable).or(unchecked))
    }
}

impl RaceReport {
    pub fn outcome(&self) -> Outcome {
        let Self { cases, raced, cut_short, .. } = *self;
        let why = if raced == 0 || raced < cases {
            Some(format!("right and in time so far, but only {raced} of {cases} cases were run"))
        } else {
            cut_short
                .then(|| "right and in time on each case, but not seen to be as one file".into())
        };
        Outcome::of(!self.findings.is_empty(), why.map(Reason::TooLittle))
    }
}
