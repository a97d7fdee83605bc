//! Checks many students side by side. Each row is saved as soon as it is finished.

use std::collections::HashSet;
use std::sync::Mutex;

use prunecheck::internal::core::{locked, name_of};
use prunecheck::internal::judge::Progress;
use prunecheck::internal::report::{
    Comparison, Report, Student, class_csv, class_page, class_table, contents, page,
};
use rayon::prelude::*;

use crate::{Output, console, signals};

/// No page's name is longer.
const NAME_LENGTH: usize = 80;

/// Checks the student in some place of the list, and may tell of its progress.
pub type CheckStudent<'a> = dyn Fn(usize, Progress) -> Comparison + Sync + 'a;

/// One student is shown in full, and several as a table.
pub fn check_class(names: &[String], output: &mut Output, check: &CheckStudent) {
    let named = |place: usize, run| Comparison { name: Some(names[place].clone()), ..run };
    let waiting = |(place, page): (usize, String)| {
        let no_verdict = Some("the run ended before this one was checked".to_owned());
        let run = named(place, Comparison { own_game: true, no_verdict, ..Comparison::default() });
        Student { name: names[place].clone(), page, run }
    };
    output.checkpoint(None);
    let pages = page_names(names).into_iter().map(|name| format!("{}/{name}.html", output.name()));
    let mut class = Vec::from_iter(pages.enumerate().map(waiting));
    class.iter().for_each(|student| save_page(student, output));
    let table = save(&class, output);

    let shared = Mutex::new((&mut class, &mut *output, 0));
    let (total, is_alone) = (Some(names.len() as u64), names.len() == 1);
    let count = |done| _ = (!is_alone).then(|| console::progress("students", done, total));
    count(0);
    (0..names.len()).par_bridge().filter(|_| !signals::interrupted()).for_each(|place| {
        let run = check(place, if is_alone { &console::activity } else { &|_| {} });
        let (class, output, done) = &mut *locked(&shared);
        (class[place].run, *done) = (named(place, run), *done + 1);
        save_page(&class[place], output);
        save(class, output);
        count(*done);
    });
    console::end_progress();

    for report in std::mem::take(&mut output.reports) {
        if is_alone { output.add(report) } else { output.keep(report) }
    }
    output.show(&if is_alone { Vec::new() } else { class_table(&class) });
    table.inspect(|path| console::note(&format!("\ntable: {}", name_of(path))));
    output.page = Some(class_page(&class));
}

fn save_page(student: &Student, output: &mut Output) {
    output.save_file(&student.page, &page(&contents(&Report::Compare(student.run.clone()))));
}

/// Saves the report, the teacher's page and the table, and gives the table's path.
fn save(class: &[Student], output: &mut Output) -> Option<std::path::PathBuf> {
    output.reports = class.iter().map(|student| Report::Compare(student.run.clone())).collect();
    output.checkpoint(None);
    let name = output.name();
    output.save_file(&format!("{name}.html"), &page(&class_page(class)));
    output.save_file(&format!("{name}.csv"), &class_csv(class))
}

/// A name for each student's page that is safe in a path and in a link, and is no other's, even
/// where files are not told apart by case.
fn page_names(names: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let page_name = |name: &String| {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = Vec::from_iter(words).join("-");
        stem.drain(..stem.ceil_char_boundary(stem.len().saturating_sub(NAME_LENGTH)));
        let stem = if stem.is_empty() { "student".to_owned() } else { stem };
        let mut all =
            [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        all.find(|name| taken.insert(name.to_lowercase())).expect("there is no end of names")
    };
    names.iter().map(page_name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_students_share_a_page() {
        let names = ["a/b", "a b", "A-B", "..", "=Zoë()", "a-b-2"].map(str::to_owned);
        assert_eq!(page_names(&names), ["a-b", "a-b-2", "A-B-3", "student", "Zoë", "a-b-2-2"]);
    }
}
