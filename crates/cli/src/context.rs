//! What every command works with.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use halma_api::{FindRows, Message, OpenProject, Project, Row, SignIn};
use halma_app::Workbench;

use crate::output::Output;

/// The status of a process that Ctrl+C ended.
const INTERRUPTED: i32 = 130;

pub struct Context {
    workbench: Arc<Workbench>,
    pub out: Output,
    user: Option<String>,
}

impl Deref for Context {
    type Target = Workbench;

    fn deref(&self) -> &Workbench {
        &self.workbench
    }
}

#[derive(Args)]
pub struct InProject {
    /// The project's file
    #[arg(value_name = "PROJECT")]
    pub project: PathBuf,
}

#[derive(Args)]
pub struct InRow {
    #[command(flatten)]
    pub project: InProject,
    /// A row's number, such as 7 or 7.2, or its uid
    pub row: String,
}

impl Context {
    pub fn new(out: Output, user: Option<String>) -> Result<Self> {
        let listener = out.clone();
        let workbench = Arc::new(Workbench::unattended(move |event| listener.show(event))?);
        let running = Arc::downgrade(&workbench);
        // The first Ctrl+C lets a job tidy up and keep what it has done. A second does not wait.
        ctrlc::set_handler(move || {
            if !running.upgrade().is_some_and(|workbench| workbench.cancel_jobs()) {
                std::process::exit(INTERRUPTED);
            }
        })?;
        Ok(Self { workbench, out, user: user.filter(|name| !name.is_empty()) })
    }

    pub fn open_to_read(&self, InProject { project }: &InProject) -> Result<Project> {
        Ok(self.run(OpenProject { path: project.clone() })?)
    }

    pub fn open(&self, project: &InProject) -> Result<Project> {
        self.open_to_read(project)?;
        self.sign_in()
    }

    pub fn sign_in(&self) -> Result<Project> {
        let name = self.user.clone().or_else(|| whoami::username().ok());
        Ok(self.run(SignIn::Named(name.ok_or_else(|| Message::new("cli-no-user"))?))?)
    }

    pub fn open_row(&self, InRow { project, row }: &InRow) -> Result<Row> {
        self.open(project)?;
        let mut rows = self.rows(project, row)?;
        if rows.len() > 1 {
            let names: Vec<_> = rows.iter().take(10).map(|row| format!("{} ({})", row.label(), row.uid)).collect();
            return Err(Message::new("cli-row-ambiguous").with("text", row).with("rows", names.join(", ")).into());
        }
        Ok(rows.remove(0))
    }

    /// Never empty.
    pub fn rows(&self, InProject { project }: &InProject, names: &str) -> Result<Vec<Row>> {
        let in_project = |cause| Message::new("in-file").with("file", &**project).with("cause", cause);
        Ok(self.run(FindRows(names.to_owned())).map_err(in_project)?)
    }
}
