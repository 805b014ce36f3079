//! The database, as a command opens it.

use crate::stderr::complain;
use crate::store::{Database, Folders, SaveFolder, Store};

/// Returns the database, with all that earlier arcades have left for it.
pub fn open_database(folders: &Folders) -> Database {
    let ((mut warnings, _), database) = (Store::new(folders).finish(), Database::at(folders.database()));
    warnings.extend(SaveFolder::recover_all(folders, &database).err().map(|error| format!("{error:#}")));
    warnings.iter().for_each(|warning| complain(&format!("warning: {warning}")));
    database
}
