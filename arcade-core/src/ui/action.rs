//! What the player can ask for, by key, gamepad or mouse.

use super::setting::Setting;
use crate::input::Hotkey;
use arcade_api::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Hotkey(Hotkey),
    /// Starts the selected game.
    Play,
    /// Continues, loads or restores the save with this id.
    LoadSave(i64),
    ShowSaves,
    /// Starts a file that has changed, with a copy of the memory that has this id or with none.
    PlayChangedFile(Option<i64>),
    /// Opens an entry of the file browser.
    OpenEntry(usize),
    /// Shows the files in this entry, if it is an archive.
    LookInside(usize),
    /// Asks with which of the game's openers to play this entry.
    OpenEntryWith(usize),
    /// Plays the selected file with this one of the game's openers, now and later.
    ChooseOpener(usize),
    /// Opens the file browser for the file that a host plays.
    FindHostsFile,
    OpenConnectForm(NetRole),
    /// Hosts or joins as that form says.
    Connect,
    /// Asks who may join by a link, or shows the link.
    Invite,
    /// Listens for guests on this one of the addresses that were offered.
    InviteTo(usize),
    /// Opens the guests' link in a browser here, from where it can be copied.
    BrowseInvitation,
    EndInvitation,
    /// Gives a free pad to the guest with this number.
    GivePad(u32),
    /// Says no to the guest with this number, or takes their pad back.
    DenyPad(u32),
    ResumeBeforeFault,
    HoldRewind {
        release_follows: bool,
    },
    /// Shows the replay of this row of the menu's table.
    WatchHighScore(usize),
    SeekTo(u64),
    OpenLib(usize),
    /// Asks whether to load this one of the files that have not been probed.
    AskAboutFile(usize),
    /// Says yes or no to the question about a plugin.
    Answer(bool),
    MoveCursor(Row),
    ChangeMode(isize),
    /// Changes a setting by so many steps. Zero steps flip a switch.
    Adjust(Setting, i32),
    /// Opens the on-screen keyboard for the player's name.
    OpenKeyboard,
    /// Edits the name as this event would.
    EditName(Event),
    /// A dialog has moved its own cursor.
    CursorMoved,
}

/// A place for the menu's cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Game(usize),
    Unprobed(usize),
    Lib(usize),
    Player,
    Score(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetRole {
    Host,
    Guest,
}
