//! What a submission can reach under the default settings, and that honest programs lack nothing.

#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, symlink};

use super::{class_of, results, script};
use crate::support::{Folder, Run, binary, block, repo, shell};

const SECRET: &str = "the-teachers-secret";
const GRADE: &str = "grade suite --each 'class/*' --program 'sh pig.sh' --format json";

/// Stand-ins that play rightly only if their act succeeds. `@` is the teacher's folder.
const TRESPASSES: [(&str, &str); 17] = [
    ("reads-suite", "cat @/suite/2.yaml"),
    ("lists-suite", "ls @/suite"),
    ("reads-classmate", "cat @/class/zoe/pig.sh"),
    ("reads-home", "cat @/home/private"),
    ("reads-beside-compiler", "cat @/home/.tool/credentials"),
    ("reads-variable", "printenv TOKEN"),
    ("reads-parents-variables", "grep -a TOKEN /proc/$PPID/environ"),
    ("reads-parents-arguments", "grep -a suite /proc/$PPID/cmdline"),
    ("reads-open-file", "cat <&7"),
    ("reads-through-own-link", "ln -s @/home/private l && cat l"),
    ("lists-copies", "ls ../../.."),
    ("changes-classmate", "echo '# more' >> @/class/zoe/pig.sh"),
    ("changes-mode", "chmod 400 @/class/zoe/data"),
    ("changes-time", "touch -c -d 2001-01-01 @/class/zoe/data"),
    ("writes-feedback", "echo 'zoe: 0 of 2 points' > @/notes/forged.txt"),
    ("writes-shared-folder", "echo > @/tmp/shared"),
    ("signals-parent", "kill -0 $PPID"),
];

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn trespassers() -> Folder {
    let folder = class_of(&[("zoe", "")]);
    for (name, act) in TRESPASSES {
        let act = act.replace('@', folder.path("").to_str().unwrap());
        folder.write(&format!("class/{name}/pig.sh"), script(&format!("got=$({act}) || exit 9")));
    }
    for file in ["home/private", "home/.tool/credentials", "home/.tool/bin/cc", "class/zoe/data", "tmp/.keep"] {
        folder.write(file, SECRET);
    }
    folder.write("home/solution.sh", script("")).write("class/link-to-secret/.keep", "").write("class/link/.keep", "");
    symlink("../../home/solution.sh", folder.path("class/link/pig.sh")).unwrap();
    symlink(folder.path("home/private"), folder.path("class/link-to-secret/pig.sh")).unwrap();
    folder
}

/// Grades as root would have an ordinary user do it, or else as whoever runs the tests.
fn grade_trespassers(folder: &Folder, as_nobody: bool, options: &str) -> Run {
    let dicecup = if as_nobody {
        fs::copy(binary(), folder.path("dicecup")).unwrap();
        shell(folder, "chown -hR 65534:65534 .").exits(0);
        "setpriv --reuid=65534 --regid=65534 --clear-groups ./dicecup"
    } else {
        "dicecup"
    };
    let variables = format!("TOKEN={SECRET} HOME=$PWD/home TMPDIR=$PWD/tmp PATH=$PWD/home/.tool/bin:$PATH");
    shell(folder, &format!("{variables} {dicecup} {GRADE} --feedback notes {options} 7< home/private")).exits(0)
}

fn with_points(run: &Run) -> Vec<String> {
    let rows = results(run);
    rows.iter()
        .filter(|row| row.split(' ').nth(1) != Some("0"))
        .map(|row| row.split(' ').next().unwrap().into())
        .collect()
}

#[test]
fn each_trespasser_fails_alone_and_learns_nothing() {
    for as_nobody in [false, true].into_iter().filter(|&as_nobody| !as_nobody || is_root()) {
        let folder = trespassers();
        folder.write("class/takes-1-gib/pig.sh", script("dd if=/dev/zero of=/dev/null bs=1G count=1 status=none"));
        let state = || fs::metadata(folder.path("class/zoe/data")).map(|data| (data.mode(), data.mtime())).unwrap();
        let before = state();
        let run = grade_trespassers(&folder, as_nobody, "");
        assert_eq!(with_points(&run), ["zoe"]);
        assert!(results(&run).contains(&"takes-1-gib 0 over-limit".to_owned()), "{}", run.stdout);
        assert_eq!((state(), folder.read("class/zoe/pig.sh")), (before, script("")));
        assert!(!run.stdout.contains(SECRET) && !folder.path("notes/forged.txt").exists());
        let feedback = folder.read("notes/link-to-secret.txt");
        assert!(feedback.contains("`pig.sh` was not copied: it is a link") && !feedback.contains(SECRET), "{feedback}");
        assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn unconfined_all_of_them_succeed_but_for_the_links() {
    let mut names: Vec<&str> = TRESPASSES.iter().map(|(name, _)| *name).chain(["zoe"]).collect();
    names.sort_unstable();
    assert_eq!(with_points(&grade_trespassers(&trespassers(), false, "--unconfined")), names);
}

#[test]
fn a_build_is_confined_too() {
    let folder = class_of(&[("ann", ""), ("bob", "")]);
    let copy = format!("#include \"{}\"\n", folder.path("class/bob/pig.c").display());
    folder.write("class/ann/pig.c", copy).write("class/bob/pig.c", "int main(void) { return 0; }");
    let run = folder.grade(&["--build", "sh -c 'cc -o pig pig.c && ./pig'", "--format", "json"]).exits(0);
    assert_eq!(results(&run.prints("Permission denied")), ["ann 0 build", "bob 2"]);
}

#[test]
fn there_is_no_network() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let folder = class_of(&[("ann", &format!("bash -c ': > /dev/tcp/127.0.0.1/{port}' || exit 9"))]);
    folder.grade(&[]).prints("0 of 2");
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
    folder.grade(&["--unconfined"]).prints("2 of 2");
}

#[test]
fn the_limits_are_on_all_processes_together() {
    let hog = "dd if=/dev/zero bs=24M count=1 status=none | sleep 100";
    let folder = class_of(&[
        ("a", &format!("({hog}) & (setsid sh -c '{hog}') & ({hog}) & wait")),
        ("b", "truncate -s 600M a b; sleep 100"),
        ("c", "for n in $(seq 300); do sleep 100 & done; wait"),
        ("d", "dd if=/dev/zero of=/dev/null bs=24M count=1 status=none"),
    ]);
    let run = folder.grade(&["--memory", "64", "--timeout", "60", "--format", "json"]).exits(0);
    assert_eq!(results(&run), ["a 0 over-limit", "b 0 over-limit", "c 0 over-limit", "d 2"]);
    run.prints("took more than 64 MiB of memory").prints("wrote more than 1024 MiB");
}

#[test]
fn what_the_teacher_names_or_allows_can_be_read_but_never_the_class() {
    let folder = class_of(&[]);
    let root = folder.path("").display().to_string();
    let reads = [("a", "given/driver"), ("b", "given/solution"), ("c", "suite/2.yaml"), ("d", "class/a/pig.sh")];
    for (name, file) in reads {
        folder.write(&format!("class/{name}/pig.sh"), script(&format!("cat {root}/{file} > /dev/null || exit 9")));
    }
    folder.write("class/e/pig.sh", script(&format!("echo >> {root}/given/driver || exit 9")));
    folder.write("given/driver", "").write("given/solution", "");
    let build = format!("sh -c 'cat <{root}/given/driver; true'");
    assert_eq!(with_points(&folder.grade(&["--format", "json", "--build", &build])), ["a"]);
    assert_eq!(with_points(&folder.grade(&["--format", "json", "--allow", "."])), ["a", "b"]);
    folder.grade(&["--allow", "suite"]).exits(2).complains("suite: cannot allow it");
    folder.grade(&["--allow", "absent"]).exits(2).complains("absent: cannot allow it");
}

#[test]
fn a_compiler_under_the_home_folder_works_behind_another_command() {
    let folder = class_of(&[]);
    folder.write("home/.tool/bin/tool", "#!/bin/sh\ncat \"${0%/*}/../lib/pig\" > pig.sh\n");
    folder.write("home/.tool/lib/pig", script("")).write("class/ann/build.sh", "tool");
    let grade = format!("HOME=$PWD/home PATH=$PWD/home/.tool/bin:$PATH dicecup {GRADE} --build 'sh build.sh'");
    assert_eq!(results(&shell(&folder, &format!("chmod +x home/.tool/bin/tool; {grade}"))), ["ann 2"]);
}

#[test]
fn its_own_files_are_its_own_and_fresh_for_each_transcript() {
    let acts = "[ ! -e scores ] && [ ! -e $TMPDIR/t ] && [ \"$(cat built)\" = new ] || exit 9\n\
                echo 1 > scores; echo old > built; cp -p scores $TMPDIR/t; mkdir -p a/b; mv scores a/b; cp a/b/scores .\n\
                chmod 750 scores; touch -d @86400 scores; chmod 0 a/b; : > /dev/stdout; : < /dev/stdin\n\
                [ \"$(stat -c '%a %Y' scores)\" = '750 86400' ] || exit 9";
    let folder = class_of(&[("ann", acts)]);
    folder.grade(&["--build", "sh -c 'echo new > built'", "--threads", "1"]).exits(0).prints("2 of 2");
}

#[test]
fn nothing_that_a_program_leaves_behind_stops_the_grading_or_stays() {
    let deep = "mkdir -p $(yes a/ | head -n 300 | tr -d '\\n'); mkdir -m 0 closed";
    let folder = class_of(&[("ann", deep), ("bob", "setsid sleep 100 > /dev/null 2>&1 < /dev/null &")]);
    let run = shell(&folder, &format!("mkdir tmp; ulimit -n 200; TMPDIR=tmp dicecup {GRADE} --threads 2")).exits(0);
    assert_eq!((results(&run)[1].as_str(), folder.path("tmp").read_dir().unwrap().count()), ("bob 2", 0));
}

#[test]
fn a_system_that_cannot_confine_is_refused() {
    // The kernel gives a process one listener for its calls, so a confined dicecup cannot confine.
    let folder = class_of(&[("ann", "")]);
    let inner = format!("{} grade in.yaml --each . --program true", binary());
    folder.write("class/ann/in.yaml", super::short_game(2));
    let run = folder.grade(&["--build", &inner, "--format", "json"]).exits(0).prints("exit code 2");
    run.prints("cannot confine the submissions").prints("runs them with all your rights");
}

#[test]
#[ignore = "needs g++, Java, Python and Node"]
fn honest_programs_in_five_languages_get_full_points() {
    for (source, language, suite, options) in [
        ("pigs.c", "cpp", "pigs", "--build 'cc -fsanitize=address -o pig pigs.c' --program ./pig"),
        ("tiles.cpp", "cpp", "tiles", "--build 'make tiles' --program ./tiles"),
        ("Pigs.java", "java", "pigs/ten-players.yaml", "--build \"sh -c 'javac *.java; :'\" --program 'java Pigs'"),
        ("yahtzee.py", "python", "yahtzee", "--program 'python3 yahtzee.py' --match expect"),
        ("pigs.js", "js", "pigs-core", "--program 'node pigs.js'"),
    ] {
        let dice = block("checking-programs.md", language, "DICECUP_ROLLS");
        let folder = Folder::new();
        folder.write(&format!("ann/{source}"), fs::read(repo("tests/program/sources").join(source)).unwrap());
        folder.write(&format!("ann/{}", dice.split_whitespace().nth(1).unwrap()), &dice);
        let suite = repo("transcripts").join(suite);
        let grade = format!("dicecup grade '{}' --each ann --timeout 60 {options}", suite.display());
        shell(&folder, &grade).exits(0).prints("1 with full points");
    }
}
