//! The command line. Exit status: 0 done, 1 the file is at fault or the answer is no, 2 wrong usage.

mod audit;
mod check;
mod cores;
#[cfg(feature = "gui")]
mod edit;
mod files;
mod film;
mod generate;
mod import;
mod lsp;
mod new;
mod options;
mod output;
mod pack;
#[cfg(feature = "gui")]
mod play;
mod playtest;
mod rehearsal;
mod render;
mod sim;
mod solve;
mod subject;
mod verify;
mod words;

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::content::{Diagnostic, Diagnostics, printable};

/// A bullet-hell shooter, and a place to write bullet patterns. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "squall", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Writes a commented starter
    New(new::Arguments),
    /// Plays a pattern, a stage, a game or a replay
    #[cfg(feature = "gui")]
    Play(play::Arguments),
    /// Opens the workshop, which previews a file as you write it
    #[cfg(feature = "gui")]
    Edit(edit::Arguments),
    /// Finds faults in files or folders, at every difficulty
    Check(check::Arguments),
    /// Checks a game, and zips what it uses as one .squall file, or as a web site
    Pack(pack::Arguments),
    /// Prints a game's texts as a gettext template, for a translator
    Words(words::Arguments),
    /// Draws a pattern, a stage or a game as a PNG picture or a GIF animation, with no window
    Render(render::Arguments),
    /// Runs a pattern, a stage or a game with no window, and prints JSON
    Sim(sim::Arguments),
    /// Looks for a way through with no hit and no bomb, and prints JSON
    Solve(solve::Arguments),
    /// Has a model of a fallible player play it many times, and prints JSON
    Playtest(playtest::Arguments),
    /// Checks that attacks are fair at every difficulty, and prints how hard they are
    Audit(audit::Arguments),
    /// Prints a boss of the endless mode as a stage
    Generate(generate::Arguments),
    /// Plays a replay with no window, checks it, and prints JSON
    Verify(verify::Arguments),
    /// Prints a BulletML file as RON
    Import(import::Arguments),
    /// Serves the language to an editor, on standard input and output
    Lsp(lsp::Arguments),
}

/// Why a command exits with 1, or with 2.
enum Failure {
    /// It has not been told to the user yet.
    Message(String),
    /// It has.
    Reported,
    /// An argument turned out to be wrong.
    Usage(String),
    /// Standard output could not be written.
    Output(std::io::Error),
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Message(diagnostics.to_string())
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Message(diagnostic.to_string())
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Output(error)
    }
}

pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        #[cfg(feature = "gui")]
        None => play::open(crate::app::Launch::Title),
        #[cfg(feature = "gui")]
        Some(Command::Play(arguments)) => play::run(&arguments),
        #[cfg(feature = "gui")]
        Some(Command::Edit(arguments)) => edit::run(arguments),
        #[cfg(not(feature = "gui"))]
        None => Err(Failure::Message("error: this build has no window".into())),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Lsp(_)) => lsp::run(),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Pack(arguments)) => pack::run(&arguments),
        Some(Command::Words(arguments)) => words::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Sim(arguments)) => sim::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Playtest(arguments)) => playtest::run(&arguments),
        Some(Command::Audit(arguments)) => audit::run(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
    };
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        // Whatever reads the output has all that it wants, as `head` does.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => tell(format_args!("error: cannot write the output: {error}")),
        Err(Failure::Message(message)) => tell(message),
        Err(Failure::Usage(message)) => Arguments::command().error(ErrorKind::InvalidValue, message).exit(),
        Err(Failure::Reported) => {}
    }
    ExitCode::FAILURE
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
fn tell(message: impl std::fmt::Display) {
    // A message may quote a path or a stranger's file, which must not be able to drive the terminal.
    let lines = Vec::from_iter(message.to_string().split('\n').map(printable));
    let _ = writeln!(std::io::stderr(), "{}", lines.join("\n"));
}
