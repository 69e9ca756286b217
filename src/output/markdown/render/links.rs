//! Links, images and embeds. An embed is drawn as a link, since the embedded note's own blocks would run.

use super::{Remote, Renderer, Token};
use crate::output::markdown::destination::Destination;
use crate::output::{anchors, markup::attribute};
use pulldown_cmark::{Event, LinkType};

impl Renderer<'_> {
    pub(super) fn start_link(&mut self, link_type: LinkType, url: &str, title: &str) {
        let destination = Destination::of(link_type, url);
        let anchor = destination.anchor().filter(|_| self.open_links == 0);
        if let (LinkType::WikiLink { has_pothole: false }, Destination::Note(target)) = (link_type, &destination) {
            self.take_content();
            self.whole_link(anchor, &anchors::link_label(target));
            return;
        }
        match anchor {
            Some(anchor) if title.is_empty() => self.open("a", &anchor),
            Some(anchor) => self.open("a", &(anchor + &attribute("title", title))),
            None => self.open("span", ""),
        }
        self.markup.keep_whole();
        self.open_links += 1;
    }

    pub(super) fn image(&mut self, link_type: LinkType, url: &str) {
        let label: String = (self.take_content().iter())
            .map(|token| match token {
                Token::Prose(text) => text,
                Token::Event(Event::Text(text) | Event::Code(text)) => &**text,
                _ => "",
            })
            .collect();
        let (label, size) = split_size(&label);
        match Destination::of(link_type, url) {
            Destination::Web(url) | Destination::InlineImage(url) if self.remote == Remote::Load => {
                self.markup.own_html(&["<img", &attribute("src", &url), &attribute("alt", label), &size, ">"].concat());
                self.starts_block = false;
            }
            Destination::Web(url) => {
                let anchor = anchors::external_link("external-link gatehouse-unloaded-image", &url);
                self.whole_link(Some(anchor), if label.is_empty() { &url } else { label });
            }
            Destination::Note(target) => {
                let is_unnamed = label.is_empty() || label == url;
                let label = if is_unnamed { anchors::link_label(&target) } else { label.to_owned() };
                self.whole_link(Some(anchors::internal_link(&target)), &label);
            }
            _ => self.whole_link(None, label),
        }
    }

    fn whole_link(&mut self, anchor: Option<String>, label: &str) {
        match anchor.filter(|_| self.open_links == 0) {
            Some(anchor) => self.markup.leaf("a", &anchor, label),
            None => self.markup.text(label),
        }
        self.starts_word = false;
        self.starts_block = false;
    }
}

/// Parts an image's label from the `|300` or `|300x200` that sizes it. The size comes back as attributes.
fn split_size(label: &str) -> (&str, String) {
    let (text, size) = label.rsplit_once('|').unwrap_or(("", label));
    let sides: Vec<_> = size.trim().splitn(2, 'x').collect();
    if !sides.iter().all(|side| side.parse::<u16>().is_ok()) {
        return (label, String::new());
    }
    (text, ["width", "height"].iter().zip(sides).map(|(name, side)| attribute(name, side)).collect())
}
