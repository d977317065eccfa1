//! The cases that are measured: always the same ones.

use gridwave::internals::Format;
use gridwave::{Generator, Problem, Shape, Sizes};

pub struct Sample {
    pub name: String,
    pub format: &'static Format,
    pub cases: u64,
    /// Without a count line.
    pub text: Vec<u8>,
}

impl Sample {
    /// Two megabytes: too many cases for a branch predictor to learn by heart.
    pub fn new(problem: Problem, shape: Shape) -> Self {
        let generator = Generator::new(problem, 0, shape, Sizes::of_judge(problem)).unwrap();
        let (mut cases, mut text) = (0, Vec::new());
        while text.len() < 2_000_000 {
            problem
                .write_case(&generator.case(cases), &mut text)
                .unwrap();
            cases += 1;
        }
        Self {
            name: format!("{problem}-{shape}"),
            format: Format::of(problem),
            cases,
            text,
        }
    }

    /// The same cases with Windows line ends.
    pub fn with_crlf(self) -> Self {
        let lines: Vec<&[u8]> = self.text.split(|&byte| byte == b'\n').collect();
        Self {
            name: format!("{}-crlf", self.name),
            text: lines.join(&b"\r\n"[..]),
            ..self
        }
    }

    /// The same cases, with each line indented by up to three spaces.
    pub fn untidy(self) -> Self {
        let mut dice = fastrand::Rng::with_seed(0);
        let lines = self.text.split_inclusive(|&byte| byte == b'\n');
        let lines = lines.map(|line| [&b"   "[dice.usize(..4)..], line].concat());
        Self {
            name: format!("{}-untidy", self.name),
            text: Vec::from_iter(lines).concat(),
            ..self
        }
    }

    /// A whole input.
    pub fn with_count(&self) -> Vec<u8> {
        [format!("{}\n", self.cases).as_bytes(), &self.text].concat()
    }
}
