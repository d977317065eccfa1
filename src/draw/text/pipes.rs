//! A pipe network in characters: heavy pipes are reached, and carry their hour.

use super::legend::{FAINT, Key, ROUTE, WALKER, key};
use super::view::{Layer, View};
use crate::draw::excerpt::Spot;
use crate::problem::side::{LEFT, OF_PIPE, RIGHT};

/// In the order of the pipe types.
const LIGHT_PIPES: [char; 8] = ['·', '┼', '│', '─', '└', '┌', '┐', '┘'];
const HEAVY_PIPES: [char; 8] = ['•', '╋', '┃', '━', '┗', '┏', '┓', '┛'];

/// The text of a spot whose pipe has these open `sides`, and its entry in the legend.
pub fn spot(view: &View, spot: Spot, sides: u8) -> (String, Key) {
    let kind = OF_PIPE.iter().position(|&it| it == sides).unwrap_or(0);
    let (pipes, key) = match spot.walker {
        Some(1) => (HEAVY_PIPES, key(0, '1', ROUTE, "start")),
        Some(_) if view.layer == Layer::Map => (HEAVY_PIPES, key(1, '╋', WALKER, "reached")),
        Some(_) => (HEAVY_PIPES, key(2, '2', WALKER, "reached at hour 2")),
        None if !view.excerpt.is_exact() => (LIGHT_PIPES, key(3, '·', FAINT, "none reached")),
        None if sides == 0 => (LIGHT_PIPES, key(4, '·', FAINT, "no pipe")),
        None => (LIGHT_PIPES, key(3, '┼', FAINT, "not reached")),
    };
    let text = if view.layer != Layer::Map {
        let arm = |side| if sides & side != 0 { pipes[3] } else { ' ' };
        let hour = spot.walker.map_or(String::new(), |hour| hour.to_string());
        let rest = arm(RIGHT).to_string().repeat(view.digits - hour.len());
        format!("{}{}{hour}{rest}", arm(LEFT), pipes[kind])
    } else if view.excerpt.is_exact() && spot.walker != Some(1) {
        pipes[kind].to_string()
    } else {
        key.symbol.to_string()
    };
    (text, key)
}
