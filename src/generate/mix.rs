//! The default shape: a cycle of 50 recipes, so that any 50 cases in a row hold them all.
//!
//! Most recipes catch their mistakes whatever the dice say. The rest are random, for the mistakes
//! that nobody thought of. Order matters for state that a solution carries from case to case, and
//! a file may begin anywhere in the cycle, so each pair that must be neighbours is there twice.

use super::escape::Finish::{Tie, Win};
use super::escape::Layout::{self, *};
use super::pipes::Start::{self, Anywhere, Centre, Corner};
use super::pipes::{Hours, Network};
use super::plan::{Recipe, Scene, Side};
use super::sheet::Turn;
use crate::problem::side::{DOWN, LEFT, RIGHT, UP};

/// The number of recipes for each kind of problem.
pub const CYCLE: u64 = 50;

type Size = (Side, Side);

const LEAST: Size = (Side::Least, Side::Least);
const SMALL: Size = (Side::About(5), Side::About(5));
const MEDIUM: Size = (Side::About(12), Side::About(12));
const LARGE: Size = (Side::About(39), Side::About(39));
const MOST: Size = (Side::Most, Side::Most);
const ANY: Size = (Side::Any, Side::Any);
/// Far from square, with the scene's action at the far end: for rows and columns mixed up.
const LONG: Size = (Side::About(8), Side::Most);
const THIN: Size = (Side::Least, Side::Any);

const EAST: Option<Turn> = Some(Turn::EAST);
const SOUTH: Option<Turn> = Some(Turn::SOUTH);
const WEST: Option<Turn> = Some(Turn::WEST);
const NORTH: Option<Turn> = Some(Turn::NORTH);

const fn pipes(
    network: Network,
    size: Size,
    turn: Option<Turn>,
    start: Start,
    hours: Hours,
) -> Recipe {
    Recipe {
        scene: Scene::Pipes(network, start, hours),
        size,
        turn,
    }
}

const fn escape(layout: Layout, size: Size, turn: Option<Turn>) -> Recipe {
    Recipe {
        scene: Scene::Escape(layout),
        size,
        turn,
    }
}

#[rustfmt::skip]
pub static PIPES: [Recipe; CYCLE as usize] = {
    use Hours::{Any, Exactly, Many, Most};
    use Network::{Dense, Hub, Loops, Maze, Open, Probes, Refused, Snake, Uniform};
    [
        pipes(Dense,   SMALL,  None,  Anywhere, Any),
        pipes(Loops,   MEDIUM, None,  Anywhere, Many),
        pipes(Open,    SMALL,  None,  Centre,   Exactly(1)),
        pipes(Probes,  LARGE,  EAST,  Centre,   Most),
        pipes(Maze,    SMALL,  None,  Anywhere, Many),
        // The largest answer. Then grids inside it, whose far borders its crosses line.
        pipes(Open,    MOST,   None,  Centre,   Most),
        pipes(Open,    SMALL,  EAST,  Corner,   Many),
        pipes(Hub(UP | DOWN), SMALL, EAST, Centre, Exactly(2)),
        pipes(Uniform, ANY,    None,  Anywhere, Any),
        pipes(Snake,   MEDIUM, None,  Centre,   Most),
        // The last cell of the largest grid, and the same cells again in a wide one.
        pipes(Open,    MOST,   EAST,  Corner,   Most),
        pipes(Open,    MOST,   NORTH, Corner,   Many),
        pipes(Open,    LONG,   EAST,  Corner,   Many),
        pipes(Hub(LEFT | RIGHT), SMALL, EAST, Centre, Exactly(2)),
        pipes(Dense,   ANY,    None,  Anywhere, Many),
        pipes(Probes,  LARGE,  SOUTH, Centre,   Most),
        pipes(Refused(UP | DOWN | LEFT | RIGHT), SMALL, None, Centre, Many),
        pipes(Loops,   ANY,    None,  Anywhere, Any),
        pipes(Uniform, LEAST,  None,  Anywhere, Any),
        pipes(Hub(UP | RIGHT), SMALL, EAST, Centre, Exactly(2)),
        // The same for a tall one.
        pipes(Open,    MOST,   SOUTH, Corner,   Most),
        pipes(Open,    LONG,   SOUTH, Corner,   Many),
        pipes(Dense,   THIN,   None,  Anywhere, Many),
        pipes(Maze,    MEDIUM, None,  Anywhere, Most),
        pipes(Hub(DOWN | RIGHT), SMALL, EAST, Centre, Exactly(2)),
        pipes(Dense,   MOST,   None,  Anywhere, Most),
        pipes(Probes,  LARGE,  WEST,  Centre,   Most),
        pipes(Refused(RIGHT), SMALL, None, Centre, Exactly(4)),
        pipes(Loops,   SMALL,  None,  Anywhere, Most),
        pipes(Dense,   ANY,    None,  Anywhere, Exactly(1)),
        pipes(Open,    MOST,   WEST,  Corner,   Most),
        // Every cell is reached with hours to spare.
        pipes(Open,    LEAST,  None,  Anywhere, Most),
        pipes(Hub(DOWN | LEFT), SMALL, EAST, Centre, Exactly(2)),
        pipes(Snake,   ANY,    None,  Anywhere, Any),
        pipes(Dense,   MEDIUM, None,  Centre,   Any),
        pipes(Open,    LONG,   WEST,  Corner,   Many),
        pipes(Probes,  LARGE,  NORTH, Centre,   Most),
        pipes(Uniform, SMALL,  None,  Anywhere, Many),
        pipes(Hub(UP | LEFT), SMALL, EAST, Centre, Exactly(2)),
        pipes(Loops,   THIN,   None,  Anywhere, Many),
        pipes(Dense,   LARGE,  None,  Centre,   Most),
        pipes(Open,    LONG,   NORTH, Corner,   Many),
        pipes(Maze,    MEDIUM, None,  Corner,   Many),
        pipes(Open,    MEDIUM, None,  Centre,   Exactly(3)),
        pipes(Snake,   LEAST,  None,  Corner,   Most),
        pipes(Dense,   LEAST,  None,  Anywhere, Any),
        pipes(Loops,   MEDIUM, None,  Centre,   Any),
        pipes(Uniform, MOST,   None,  Anywhere, Most),
        pipes(Dense,   ANY,    None,  Corner,   Many),
        pipes(Open,    ANY,    None,  Anywhere, Any),
    ]
};

/// 25 of these always have a way out and 15 never do, so the other 10 cannot tip the balance.
#[rustfmt::skip]
pub static ESCAPES: [Recipe; CYCLE as usize] = [
    escape(Rubble,         SMALL,  None),
    escape(LaneRace(Tie),  LONG,   EAST),
    escape(Detour,         SMALL,  None),
    escape(Maze,           MEDIUM, None),
    // Walkers left in the queue would get out of the split.
    escape(Field,          MOST,   EAST),
    escape(Split,          MOST,   EAST),
    escape(Doorstep,       SMALL,  EAST),
    escape(OpenRace(Win),  SMALL,  None),
    escape(Moat,           MEDIUM, EAST),
    escape(CrowdRace(Tie), MOST,   EAST),
    escape(Open,           LEAST,  None),
    // Floor everywhere, all of it marked: a way round the split, and a bar to the wide grid.
    escape(Diagonal,       MOST,   EAST),
    escape(Split,          SMALL,  SOUTH),
    escape(LaneRace(Win),  LONG,   EAST),
    escape(Blocked,        SMALL,  None),
    escape(Rubble,         ANY,    None),
    escape(LaneRace(Tie),  LONG,   SOUTH),
    // Hazards left in the queue would cut the corridor.
    escape(Field,          MOST,   SOUTH),
    escape(Stairs,         MOST,   None),
    escape(Doorstep,       SMALL,  SOUTH),
    escape(Open,           THIN,   None),
    escape(Moat,           MEDIUM, SOUTH),
    escape(OpenRace(Tie),  MEDIUM, None),
    escape(LaneRace(Win),  LONG,   WEST),
    escape(Maze,           ANY,    None),
    escape(SnakeRace(Tie), MOST,   None),
    escape(LaneRace(Tie),  LONG,   WEST),
    escape(Field,          MOST,   WEST),
    escape(Split,          MOST,   WEST),
    escape(Doorstep,       SMALL,  WEST),
    escape(Rubble,         MEDIUM, None),
    escape(Chase,          MOST,   None),
    escape(Moat,           MEDIUM, WEST),
    escape(CrowdRace(Tie), MOST,   WEST),
    escape(Rubble,         LEAST,  None),
    escape(Diagonal,       MOST,   WEST),
    escape(Split,          SMALL,  NORTH),
    escape(LaneRace(Win),  LONG,   SOUTH),
    escape(OpenRace(Tie),  SMALL,  None),
    escape(Rubble,         THIN,   None),
    escape(LaneRace(Tie),  LONG,   NORTH),
    escape(Field,          MOST,   NORTH),
    escape(Snake,          MOST,   None),
    escape(Doorstep,       SMALL,  NORTH),
    escape(CrowdRace(Win), MOST,   None),
    escape(Moat,           MEDIUM, NORTH),
    escape(Uniform,        MEDIUM, None),
    escape(LaneRace(Win),  LONG,   NORTH),
    escape(OpenRace(Tie),  ANY,    None),
    escape(OpenRace(Win),  ANY,    None),
];
