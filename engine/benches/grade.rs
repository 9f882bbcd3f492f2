//! `dicecup grade` beside a shell loop over `dicecup check` and beside `--unconfined`, and on a class ten times as large.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use support::{DICECUP, ROOT, best_of, dicecup, measure};

const CLASS: usize = 50;
const PAIRS: usize = 5;
/// The faults of real solutions that do not wait for a timeout. The empty ones are right.
const FAULTS: [&str; 10] =
    ["", "", "", "", "int-seed", "unchecked-seed", "errors-on-stdout", "trailing-spaces", "wrong-wrap", "crash"];

/// What a teacher would write: it builds in place, and leaves a report in each folder.
const LOOP: &str = r#"for student in "$1"/*/; do
  cd "$student" && rm -f pig && cc -o pig pig.c
  "$2" check "$3" --program ./pig --format json > report.json
done; true"#;

fn write_class(folder: &Path, size: usize) {
    let source = fs::read_to_string(Path::new(ROOT).join("tests/program/sources/pigs.c")).unwrap();
    for (student, fault) in FAULTS.iter().cycle().take(size).enumerate() {
        let folder = folder.join(format!("student-{student}"));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("pig.c"), source.replace(r#"argc > 1 ? argv[1] : """#, &format!("{fault:?}"))).unwrap();
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [small, large, looped] = ["small", "large", "looped"].map(|name| folder.path().join(name));
    write_class(&small, CLASS);
    write_class(&large, 10 * CLASS);
    write_class(&looped, CLASS);
    let suite = format!("{ROOT}/transcripts/pigs");
    let grade = |class: &Path, size: usize, extra: &[&str]| {
        let options = ["--build", "cc -o pig pig.c", "--program", "./pig", "--each"];
        let mut command = dicecup(&["grade", &suite, "--feedback"]);
        let measured = measure(command.arg(folder.path().join("notes")).args(options).arg(class.join("*")).args(extra));
        assert!(measured.stdout.contains(&format!("submissions: {} with full points", size * 4 / 10)));
        measured
    };

    let theirs = best_of(3, Command::new("sh").args(["-c", LOOP, "sh"]).arg(&looped).args([DICECUP, &suite]));
    // In turn, so that other work on the machine slows both alike.
    let pairs: Vec<_> = (0..PAIRS).map(|_| [&[][..], &["--unconfined"]].map(|it| grade(&small, CLASS, it))).collect();
    let [ours, free] = [0, 1].map(|side| {
        pairs.iter().map(|pair| &pair[side]).min_by(|a, b| a.wall_seconds.total_cmp(&b.wall_seconds)).unwrap()
    });
    let tenfold = grade(&large, 10 * CLASS, &[]);
    println!("{CLASS} C programs, 60% with a fault, each compiled and given 26 transcripts");
    println!("a shell loop over check  {:6.2} s", theirs.wall_seconds);
    let ratio = theirs.wall_seconds / ours.wall_seconds;
    println!("dicecup grade            {:6.2} s  {ratio:.2} times as fast", ours.wall_seconds);
    let [lost, work] =
        [free.wall_seconds / ours.wall_seconds, free.cpu_seconds / ours.cpu_seconds].map(|it| 100.0 * (1.0 - it));
    println!(
        "with --unconfined        {:6.2} s  confinement costs {lost:.0}% of the speed, {work:.0}% in processor time",
        free.wall_seconds
    );
    let ratio = tenfold.wall_seconds / ours.wall_seconds;
    let work = tenfold.cpu_seconds / ours.cpu_seconds;
    println!(
        "ten times the class      {:6.2} s  {ratio:.1} times as long, {work:.1} in processor time",
        tenfold.wall_seconds
    );

    // The compiler's memory would hide dicecup's, so here every submission is the binary that the loop left.
    let peak = |size: usize| {
        let class = folder.path().join(format!("built-{size}"));
        for student in 0..size {
            let (from, to) = (looped.join(format!("student-{}", student % CLASS)), class.join(student.to_string()));
            fs::create_dir_all(&to).unwrap();
            fs::hard_link(from.join("pig"), to.join("pig")).unwrap();
        }
        // The report is not read, as Linux would charge the next run with it.
        let grade = r#"exec "$1" grade "$2" --each "$3/*" --program ./pig --format json > /dev/null"#;
        best_of(1, Command::new("sh").args(["-c", grade, "sh", DICECUP, &suite]).arg(class)).peak_mib
    };
    println!(
        "memory, with JSON        {:6.1} MiB, and {:.1} MiB for ten times the class",
        peak(CLASS),
        peak(10 * CLASS)
    );
}
