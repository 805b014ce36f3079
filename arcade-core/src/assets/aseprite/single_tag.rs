//! Finds which tag was exported. Aseprite lists all of a sprite's tags, by the sprite's own frame numbers, even
//! when the sheet has the frames of only one.

use super::tags::Tag;
use anyhow::{Result, bail};

/// Each tag is looked for in so much of a name.
const MAX_NAME_BYTES: usize = 256;

/// Returns the tags of the exported frames, which have the names `frames`. `titles` are the names of the files.
pub fn exported_tags(
    mut tags: Vec<Tag>,
    frames: &[&str],
    titles: &[&str],
    warn: &dyn Fn(String),
) -> Result<Vec<Tag>> {
    let last = frames.len() - 1;
    let Some(Tag { name, from, to, .. }) = tags.iter().find(|tag| tag.to > last) else { return Ok(tags) };
    let fitting: Vec<_> = tags.iter().filter(|tag| tag.to.checked_sub(tag.from) == Some(last)).collect();
    if fitting.is_empty() {
        bail!(
            "the tag \"{name}\" has frames {from} to {to}, of 0 to {last}; export all frames or those of one \
             tag, with the empty ones"
        );
    }
    let only = |is_meant: &dyn Fn(&Tag) -> bool| {
        let mut starts = fitting.iter().filter(|tag| is_meant(tag)).map(|tag| tag.from);
        starts.next().filter(|first| starts.all(|other| other == *first))
    };
    // Of `jump` and `high jump`, the longer name is meant if both stand there.
    let named_in = |text: &str| {
        let text = &text[..text.floor_char_boundary(MAX_NAME_BYTES)];
        let length = |tag: &Tag| has_words(text, &tag.name).then_some(tag.name.len());
        let longest = fitting.iter().filter_map(|tag| length(tag)).max()?;
        only(&|tag| length(tag) == Some(longest))
    };
    // Frames may also be numbered from 0 or 1 wherever they came from, so those numbers say nothing.
    let number = last_number(frames[0]).filter(|first| *first > 1);
    let start = only(&|_| true)
        .or_else(|| named_in(frames[0].split_once('#')?.1))
        .or_else(|| only(&|tag| Some(tag.from) == number))
        .or_else(|| titles.iter().chain(&frames[..1]).find_map(|text| named_in(text)));
    let Some(start) = start else {
        let names: Vec<_> = fitting.iter().map(|tag| format!("\"{}\"", tag.name)).collect();
        warn(format!(
            "it has the frames of one tag, which may be {}, so its state has no name; put the tag's name in \
             the file's",
            names.join(" or ")
        ));
        return Ok(Vec::new());
    };
    tags.retain(|tag| start <= tag.from && tag.from <= tag.to && tag.to - start <= last);
    tags.iter_mut().for_each(|tag| (tag.from, tag.to) = (tag.from - start, tag.to - start));
    // The first state is the one that is drawn when none is named.
    tags.sort_by_key(|tag| tag.to - tag.from < last);
    Ok(tags)
}

fn has_words(text: &str, words: &str) -> bool {
    let spaced =
        |text: &str| format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "));
    spaced(text).contains(&spaced(words))
}

fn last_number(name: &str) -> Option<usize> {
    name.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
