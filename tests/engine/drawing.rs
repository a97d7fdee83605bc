use prunecheck::internal::cases::Tuned;
use prunecheck::internal::contest::Format;
use prunecheck::internal::core::Budget;

crate::for_each_game!(a_case_and_its_best_line_read_well);

fn a_case_and_its_best_line_read_well<P: Format>() {
    let mut case = crate::read::<P>(P::BOUNDARIES).remove(0);
    let mut text = case.draw();
    for mv in Tuned::<P>::default().solve(&case.position(), Budget::nodes(1_000_000)).unwrap().line
    {
        text = format!("{text}\n{}", case.describe(&mv));
        case = case.after(&mv);
    }
    insta::assert_snapshot!(format!("drawing-{}", P::NAME), format!("{text}\n{}", case.draw()));
}
