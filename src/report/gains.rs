//! What a report of gains has to say.

use super::{Bar, Block, Chart, Curve, GainsReport, OrderingRecord, Tone, no_verdict_status};
use crate::core::{Columns, Field, grouped};
use crate::gains::{ABLATION, Basis, Measured, Row, Section};

pub fn gains_summary(report: &GainsReport) -> Vec<Block> {
    let GainsReport { game, table, .. } = report;
    let mut blocks = vec![Block::Title(format!("gains {game}"))];
    let labelled = |label, what| Block::Status(Tone::Bad, format!("{label}: {what}"));
    blocks.extend(table.discrepancies.iter().map(|what| labelled("Discrepancy", what)));
    blocks.extend(report.regressions.iter().map(|what| labelled("Lost pruning", what)));
    let unsure = report.outcome().reason().map(no_verdict_status);
    blocks.extend(unsure.map(|(tone, status)| Block::Status(tone, status)));
    if table.searches().next().is_none() {
        return blocks;
    }
    let headline = Some(table.headline()).filter(|text| !text.is_empty());
    blocks.extend(headline.map(Block::Lead));

    blocks.push(Block::Table(table.main_columns()));
    if let Some(columns) = table.ablation_columns() {
        blocks.extend([Block::Heading(ABLATION.to_owned()), Block::Table(columns)]);
    }
    blocks.extend([Block::Paragraph(table.legend()), Block::Fields(fields(report))]);
    blocks.extend(charts(game, table).map(Block::Chart));
    blocks.extend(
        table
            .details()
            .into_iter()
            .map(|(name, table)| Block::Appendix(name, vec![Block::Table(table)])),
    );
    blocks.extend(report.ordering.iter().flat_map(ordering));
    blocks
}

fn fields(report: &GainsReport) -> Vec<Field> {
    let Measured { own_game, positions, checked, discrepancies, notes, .. } = &report.table;
    let mut fields = Vec::from_iter(report.subject.clone().map(|subject| ("subject", subject)));
    fields.push(("positions", report.source.clone()));
    if !own_game {
        let budget = format!("{} nodes a position for each row", grouped(report.budget));
        fields.push(("budget", budget));
        let values = format!("compared on {checked} of {positions} positions, and none differs");
        fields.extend((discrepancies.is_empty() && *checked > 0).then_some(("values", values)));
    }
    fields.extend(notes.iter().map(|note| ("note", note.clone())));
    fields
}

fn charts(game: &str, table: &Measured) -> impl Iterator<Item = Chart> {
    let rows = table.rows.iter().filter(|row| row.section != Section::Ablation);
    let bars = rows.map(|Row { name, nodes, basis, .. }| Bar {
        name: name.clone(),
        size: *nodes as f64,
        words: basis.mark(*nodes),
    });
    let bars = Chart::Bars { title: format!("Nodes searched: {game}"), bars: bars.collect() };
    let curve = |(name, row): (&str, &Row)| {
        let known = row.growth.iter().filter(|at| at.basis != Basis::Bound);
        let points = known.map(|at| (at.depth, at.median_nodes as f64)).collect();
        Curve { name: name.to_owned(), points }
    };
    let lines = table.main_rows().into_iter().map(curve).collect();
    let lines = Chart::Lines { title: format!("Nodes by depth: {game}"), lines };
    [bars].into_iter().chain(table.growth().map(|_| lines))
}

fn ordering(record: &OrderingRecord) -> [Block; 2] {
    let OrderingRecord { branching, depth, fewest, most, leaves } = record;
    let mut columns = Columns::new(["move order", "leaves"]);
    let rows = [("limit: every leaf".to_owned(), *most)]
        .into_iter()
        .chain(leaves.iter().cloned())
        .chain([("limit: Knuth and Moore's minimum".to_owned(), *fewest)]);
    rows.for_each(|(name, leaves)| columns.push([name, grouped(leaves)]));
    let heading = format!("Plain alpha-beta on a uniform tree, {branching} wide and {depth} deep");
    [Block::Heading(heading), Block::Table(columns)]
}
