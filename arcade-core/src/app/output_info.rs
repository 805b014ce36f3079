//! What the app knows of an output.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OutputRole {
    /// The player works the arcade here. One output at a time has this role.
    #[default]
    Owner,
    /// It was the owner, and stays until the next one shows a frame. The player may still press hotkeys here.
    FormerOwner,
    /// It is remote, and stays open while another is the owner, so that its link goes on working.
    Parked,
    /// It shows only what guests may see, and cannot work the arcade.
    Spectator,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OutputInfo {
    pub role: OutputRole,
    /// This is the size in pixels of an output that cannot scale a frame to fit.
    pub room: Option<(i32, i32)>,
    pub shows_cells: bool,
    /// Its pixels are too coarse for lettering in a picture.
    pub is_coarse: bool,
    /// Its cells have only ASCII.
    pub is_ascii: bool,
    /// Its viewers are on other devices.
    pub is_remote: bool,
    pub has_terminal: bool,
    /// Its window was opened at this scale. Zero left that to the lib.
    pub scale: u32,
}
