//! A class as one table, as CSV, and as the teacher's page.

use super::{Block, Comparison, Tone, finding_blocks};
use crate::core::{
    Columns, Edit, Finding, Outcome, Reason, STDERR_ENDS, Verdict, counted, escaped, grouped,
    shortened,
};

/// A longer message is cut short in the table. It stands whole in the CSV and on the student's page.
const MESSAGE_WIDTH: usize = 72;

/// One student's check.
#[derive(Clone)]
pub struct Student {
    pub name: String,
    /// The path of their page, from the teacher's.
    pub page: String,
    pub run: Comparison,
}

impl Student {
    fn verdict(&self) -> String {
        let outcome = self.run.outcome().name().to_owned();
        self.run.findings.first().map_or(outcome, |finding| finding.failure.verdict.to_string())
    }

    fn message(&self) -> String {
        let Some(finding @ Finding { failure, .. }) = self.run.findings.first() else {
            return self
                .reason()
                .map_or(self.run.summary.clone().unwrap_or_default(), |it| gist(&it));
        };
        let lead = finding.opening();
        match failure.verdict {
            Verdict::RulesDiffer => {
                format!("Expected: {}. Got: {}. {lead}", failure.expected, failure.actual)
            }
            _ => lead,
        }
    }

    fn reason(&self) -> Option<String> {
        self.run.outcome().reason().map(Reason::to_string)
    }

    fn edit(&self) -> Option<&Edit> {
        self.run.findings.first()?.fix.as_ref()?.edits.first()
    }

    /// Two who share any of these fail alike.
    fn signs(&self) -> Vec<String> {
        let Some(finding) = self.run.findings.first() else {
            // What follows the kind of an error, such as a path, differs from one to the next.
            return self.message().split(": ").take(1).map(str::to_owned).collect();
        };
        let Finding { failure, input, candidates, in_common, .. } = finding;
        let pattern = (!in_common.is_empty()).then(|| in_common.join(", "));
        let answer = match failure.verdict {
            Verdict::TimeLimit => failure.verdict.to_string(),
            Verdict::RuntimeError | Verdict::MemoryLimit => failure.actual.to_string(),
            _ => format!("{input}{}", failure.actual),
        };
        let diff = self.edit().map(|edit| edit.diff.clone());
        candidates.iter().cloned().chain(pattern).chain(diff).chain([answer]).collect()
    }
}

/// One line of a reason. If it ends with what a program wrote as it died, that is the error there:
/// the last line that starts like `SyntaxError: …`.
fn gist(reason: &str) -> String {
    let last_words = reason.split_once(STDERR_ENDS).map_or("", |(_, words)| words);
    let is_error = |line: &&str| !line.starts_with(char::is_whitespace) && line.contains(": ");
    last_words.lines().rfind(is_error).or(reason.lines().next()).unwrap_or_default().to_owned()
}

/// The table, and how many had each outcome.
pub fn class_table(class: &[Student]) -> Vec<Block> {
    let mut table = Columns::new(["student", "verdict", "positions", "what happened"]);
    for student in class {
        let message = student.message();
        let message = shortened(message.lines().next().unwrap_or_default(), MESSAGE_WIDTH);
        let cells =
            [student.name.clone(), student.verdict(), grouped(student.run.compared), message];
        table.push(cells.map(|cell| escaped(&cell)));
    }
    let [passed, failed, others] = ["passed", "failed", "no-verdict"]
        .map(|name| class.iter().filter(|student| student.run.outcome().name() == name).count());
    let tone = match (failed, others) {
        (0, 0) => Tone::Good,
        (0, _) => Tone::Unsure,
        _ => Tone::Bad,
    };
    let status = format!("{passed} passed, {failed} with a finding, {others} with no verdict");
    vec![Block::Table(table), Block::Status(tone, status)]
}

/// That table, and then those who fail alike, with one example of each way.
pub fn class_page(class: &[Student]) -> Vec<Block> {
    let links = |students: &[&Student]| {
        Block::Links(students.iter().map(|it| (it.name.clone(), it.page.clone())).collect())
    };
    let (right, others): (Vec<&Student>, Vec<&Student>) =
        class.iter().partition(|student| student.run.outcome() == Outcome::Passed(()));
    let mut blocks = class_table(class);
    for group in alike(others) {
        let (first, more) =
            (group[0], group.get(1).map(|_| format!(" and {} more", group.len() - 1)));
        let title = format!("{}: {}{}", first.verdict(), first.name, more.unwrap_or_default());
        blocks.extend([Block::Title(title), links(&group)]);
        blocks.extend(
            group.get(1).map(|_| Block::Paragraph(format!("For example, {}:", first.name))),
        );
        let finding = first.run.findings.first().map(finding_blocks);
        let shown = finding.unwrap_or_else(|| vec![Block::Lead(first.message())]).into_iter();
        blocks.extend(shown.filter(|block| !matches!(block, Block::Tree(_) | Block::Appendix(..))));
    }
    if !right.is_empty() {
        let count = counted(right.len(), "student", "students");
        blocks.extend([Block::Title(format!("passed: {count}")), links(&right)]);
    }
    blocks
}

/// The largest group comes first. Each member shares a sign with the first of its group.
fn alike(students: Vec<&Student>) -> Vec<Vec<&Student>> {
    let mut groups: Vec<(Vec<String>, Vec<&Student>)> = Vec::new();
    for student in students {
        let verdict = student.verdict();
        let signs = Vec::from_iter(student.signs().iter().map(|sign| format!("{verdict} {sign}")));
        match groups.iter_mut().find(|(firsts, _)| firsts.iter().any(|it| signs.contains(it))) {
            Some((_, group)) => group.push(student),
            None => groups.push((signs, vec![student])),
        }
    }
    groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.len()));
    groups.into_iter().map(|(_, group)| group).collect()
}

pub fn class_csv(class: &[Student]) -> String {
    let header =
        ["student", "outcome", "verdict", "positions", "seconds", "message", "fix", "page"];
    let row = |student @ Student { name, page, run }: &Student| {
        let fix = student.edit().map(|Edit { file, line, .. }| format!("{file}:{line}"));
        [
            name.clone(),
            run.outcome().name().to_owned(),
            student.verdict(),
            run.compared.to_string(),
            format!("{:.1}", run.seconds),
            student.message().replace('\n', " "),
            fix.unwrap_or_default(),
            page.clone(),
        ]
        .map(|cell| as_text(&escaped(&cell)))
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in [header.map(str::to_owned)].into_iter().chain(class.iter().map(row)) {
        writer.write_record(record).expect("the rows are alike, and go to memory");
    }
    let bytes = writer.into_inner().expect("it goes to memory");
    String::from_utf8(bytes).expect("the cells are text")
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}
