//! The widgets that the arcade itself draws. They turn events into actions, and act on nothing.
//!
//! Areas in this module are in cells.

mod action;
mod away_panel;
mod connect_form;
mod controls_table;
mod countdown;
mod dialog;
mod dialog_stack;
pub mod dialogs;
mod double_click;
mod drawing;
mod event;
mod file_browser;
mod hints;
mod menu;
mod menu_view;
mod name_field;
mod notices;
mod on_screen_keyboard;
mod online_status;
mod opener_list;
mod resting_pointer;
mod save_list;
mod score_row;
mod seek_bar;
mod setting;
mod settings_form;
mod size_warning;

pub use action::{Action, NetRole, Row};
pub use away_panel::draw_away_panel;
pub use connect_form::ConnectForm;
pub use countdown::{COUNTDOWN_RATE, Countdown};
pub use dialog::{Dialog, DialogContext, DialogKind};
pub use dialog_stack::DialogStack;
pub use double_click::DoubleClickFilter;
pub use drawing::{SCREEN, Ui};
pub use event::{ClickTargets, UiEvent};
pub use file_browser::{FileBrowser, FileEntry, FileEntryKind};
pub use menu::MenuModel;
pub use menu_view::{PREVIEW, draw_menu, scroll_games};
pub use name_field::edit_name;
pub use notices::{Backdrop, Notices};
pub use on_screen_keyboard::OnScreenKeyboard;
pub use online_status::{draw_round_trip, draw_waiting_for_player};
pub use opener_list::OpenerList;
pub use resting_pointer::RestingPointer;
pub use save_list::SaveList;
pub use seek_bar::{SeekBar, draw_rewinding};
pub use setting::Setting;
pub use settings_form::SettingsForm;
pub use size_warning::{draw_size_warning, size_warning_size};
