//! The report for CI systems.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use dicecup_rules::text::{folder_of, printable_lines};
use dicecup_transcripts::check::{Status, Verdict};
use dicecup_transcripts::transcript::label_of;

use crate::CliError;

pub fn report(verdicts: &[Verdict]) -> Result<String, CliError> {
    let mut suite = TestSuite::new("dicecup");
    suite.add_test_cases(verdicts.iter().map(test_case));
    let mut report = Report::new("dicecup");
    report.add_test_suite(suite);
    let xml = report.to_string().map_err(|error| CliError::Output(std::io::Error::other(error)))?;
    // `quick_junit` always counts skipped tests on the root, where Jenkins' junit-10.xsd has no such attribute.
    Ok(xml.replacen(" skipped=\"0\"", "", 1))
}

fn test_case(verdict: &Verdict) -> TestCase {
    let mut status = match verdict.status {
        Status::Passed | Status::Updated => TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    if let Some(first) = verdict.problems.first() {
        status.set_message(xml_text(first.message.lines().next().unwrap_or_default()));
        status.set_description(xml_text(format!("{}\n{}", verdict.description, verdict.explanation()).trim_start()));
    }
    let mut case = TestCase::new(xml_text(&verdict.label()), status);
    case.set_classname(xml_text(&label_of(folder_of(&verdict.path)))).set_time(verdict.time);
    case
}

/// XML 1.0 has no way to write control characters or these two.
fn xml_text(text: &str) -> String {
    printable_lines(text).replace('\u{fffe}', "\\u{fffe}").replace('\u{ffff}', "\\u{ffff}")
}
