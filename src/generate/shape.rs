//! The shapes that users ask for by name, each a short list of recipes.
//!
//! The bytes of every shape but the mix are promised never to change. That freezes these lists,
//! and every scene that they name: the mix improves by gaining scenes, not by editing those.

use std::fmt;

use super::escape::{Finish, Layout};
use super::mix;
use super::pipes::{Hours, Network, Start};
use super::plan::{Recipe, Scene, Side};

/// A family of cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Built to catch wrong solutions.
    #[default]
    Mix,
    /// Every cell is drawn alike.
    Uniform,
    /// Nothing is in the way: the widest frontiers.
    Open,
    /// Long, branching ways.
    Maze,
    /// One corridor: the thinnest frontier.
    Snake,
    /// The least size allowed.
    Smallest,
    /// The greatest size allowed.
    Largest,
    /// Pipes in every cell.
    Dense,
    /// Rings of pipe.
    Loops,
    /// Races that the hazard ties.
    Tie,
    /// Races that the hazard loses by one second.
    CloseCall,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 11] = [
        Self::Mix,
        Self::Uniform,
        Self::Open,
        Self::Maze,
        Self::Snake,
        Self::Smallest,
        Self::Largest,
        Self::Dense,
        Self::Loops,
        Self::Tie,
        Self::CloseCall,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.label().0
    }

    /// What it is, in a line.
    pub fn summary(self) -> &'static str {
        self.label().1
    }

    #[rustfmt::skip]
    fn label(self) -> (&'static str, &'static str) {
        match self {
            Self::Mix       => ("mix",        "Built to catch wrong solutions within any 50 cases; may improve between releases"),
            Self::Uniform   => ("uniform",    "Every cell drawn at random"),
            Self::Open      => ("open",       "No walls, or crosses only"),
            Self::Maze      => ("maze",       "Long, branching ways"),
            Self::Snake     => ("snake",      "One corridor or pipe that winds through the whole grid"),
            Self::Smallest  => ("smallest",   "The fewest rows and columns allowed"),
            Self::Largest   => ("largest",    "The most rows and columns allowed, and the largest L"),
            Self::Dense     => ("dense",      "Pipes only: no empty cell, and many crosses"),
            Self::Loops     => ("loops",      "Pipes only: rings that cross each other"),
            Self::Tie       => ("tie",        "Escapes only: the hazard ties the race, so there is no way out"),
            Self::CloseCall => ("close-call", "Escapes only: the hazard loses the race by one second"),
        }
    }

    /// Its recipes for pipes or for escapes; none if it is not for that kind. The first stands in
    /// for any other that does not fit the sizes allowed.
    pub(super) fn recipes(self, is_pipes: bool) -> Vec<Recipe> {
        let side = match self {
            Self::Mix if is_pipes => return mix::PIPES.to_vec(),
            Self::Mix => return mix::ESCAPES.to_vec(),
            Self::Smallest => Side::Least,
            Self::Largest => Side::Most,
            _ => Side::Any,
        };
        let scenes = if is_pipes {
            self.pipe_scenes()
        } else {
            self.escape_scenes()
        };
        let recipe = |scene| Recipe {
            scene,
            size: (side, side),
            turn: None,
        };
        scenes.into_iter().map(recipe).collect()
    }

    fn pipe_scenes(self) -> Vec<Scene> {
        use Network::{Dense, Loops, Maze, Open, Snake, Uniform};
        let (networks, hours): (&[_], _) = match self {
            Self::Uniform => (&[Uniform], Hours::Any),
            Self::Open => (&[Open], Hours::Any),
            Self::Maze => (&[Maze], Hours::Many),
            Self::Snake => (&[Snake], Hours::Many),
            Self::Smallest => (&[Uniform, Dense, Loops], Hours::Any),
            Self::Largest => (&[Open, Dense, Loops], Hours::Most),
            Self::Dense => (&[Dense], Hours::Any),
            Self::Loops => (&[Loops], Hours::Any),
            Self::Mix | Self::Tie | Self::CloseCall => return Vec::new(),
        };
        let scene = |&network| Scene::Pipes(network, Start::Anywhere, hours);
        networks.iter().map(scene).collect()
    }

    fn escape_scenes(self) -> Vec<Scene> {
        use Layout::{Chase, LaneRace, Maze, Open, OpenRace, Rubble, Snake, SnakeRace, Uniform};
        let races = |finish| [LaneRace(finish), OpenRace(finish), SnakeRace(finish)];
        let layouts: &[_] = match self {
            Self::Uniform => &[Uniform],
            Self::Open => &[Open],
            Self::Maze => &[Maze],
            Self::Snake => &[Snake, Chase],
            Self::Smallest => &[Rubble, Open],
            Self::Largest => &[Rubble, Open, Maze, Chase],
            Self::Tie => &races(Finish::Tie),
            Self::CloseCall => &races(Finish::Win),
            Self::Mix | Self::Dense | Self::Loops => &[],
        };
        layouts.iter().copied().map(Scene::Escape).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
