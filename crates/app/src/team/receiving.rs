//! Opening a file that someone sent. It goes to this laptop's one copy of its project, and is itself only read.

use std::path::Path;

use halma_api::{Arrived, CreateFrom, Handle, Merge, Message, Project};
use halma_store::{Cover, Identity, Parcel, Store};

use super::file_name_part;
use super::merging::merged_file;
use crate::files::{self, InFile};
use crate::session::Session;
use crate::{Result, Workbench};

impl Workbench {
    pub(crate) fn receive(&self, file: &Path) -> Result<Project> {
        let parcel = Parcel::open(file).in_file(file)?;
        let Identity { id, name, .. } = parcel.identity();
        // Found by its place alone, since the settings may be lost.
        let own = self.shared.home.path.join(format!("projects/{id}/halma-{}.halma", file_name_part(name)));
        let Some(local) =
            [Some(own.clone()), self.shared.home.place(*id).path].into_iter().flatten().find(|path| path.is_file())
        else {
            self.shared.home.folder(format!("projects/{id}"))?;
            return self.create_from(&own, &parcel, file);
        };
        let open = || Store::open(&local).in_file(&local);
        if matches!(parcel.cover, Some(Cover::Return { .. })) {
            return Ok(Project { arrived: Some(Arrived::Return(file.to_owned())), ..self.adopt_store(open()?)? });
        }
        // Merged before it is opened: another window may have the project, and will then show the new rows.
        let merge = Merge { paths: vec![file.to_owned()], preview: false };
        let merged = Session::aside(self.shared.clone(), local.clone(), open()?)?.merge(&merge)?.remove(0);
        let project = self
            .adopt_store(open()?)
            .map_err(|problem| Message::new("merged-but-not-opened").with("cause", problem))?;
        let likely_user = self.session()?.addressee()?;
        Ok(Project { arrived: Some(Arrived::Batch(merged)), likely_user, ..project })
    }

    fn create_from(&self, path: &Path, parcel: &Parcel, file: &Path) -> Result<Project> {
        if matches!(parcel.cover, Some(Cover::Return { .. })) {
            return Err(Message::new("only-a-return").with("name", &parcel.identity().name)).in_file(file);
        }
        let job = self.shared.job(Message::new("job-merging"));
        let created = Store::create_from(path, parcel, &mut || Ok(job.advance(0, 0)?));
        let (store, merged) =
            created.map_err(|error| if error.is_damage() { error.in_file(file) } else { error.in_file(path) })?;
        self.adopt_store(store)?;
        self.session()?.take_adapter(parcel);
        let project = self.session()?.describe()?;
        let merged = merged_file(files::name_of(file), &merged, &self.session()?.people()?);
        Ok(Project { arrived: Some(Arrived::Batch(merged)), ..project })
    }
}

impl Handle<CreateFrom> for Workbench {
    fn handle(&self, CreateFrom { path, file }: CreateFrom) -> Result<Project> {
        self.create_from(&path, &Parcel::open(&file).in_file(&file)?, &file)
    }
}
