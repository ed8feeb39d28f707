//! One student's problems, dealt from the set and their name.

use crate::bank::{Kind, Topic};
use crate::set::{Reveal, Set};
use roofline_core::analysis::Analysis;
use roofline_core::hardware::Tier;
use roofline_core::scenario::Scenario;
use roofline_teach::{Answer, CHIPS, Dice, Goal, Judgement, Question};

const MOST_TRIES: usize = 150;

pub struct Problem {
    pub topic: &'static Topic,
    pub kind: &'static Kind,
    pub scenario: Scenario,
    pub question: Question,
    pub analysis: Analysis,
    /// The name of its first chip, as it is before the problem changes any of its figures.
    chip_name: String,
}

/// The topics take turns, in an order that the seed decides. It is the same for the whole class, so that marks compare.
fn kinds(set: &Set) -> Vec<(&'static Topic, &'static Kind)> {
    let (mut dice, mut topics) = (Dice::new(set.seed(), 0), set.topics());
    dice.shuffle(&mut topics);
    let starts: Vec<_> =
        topics.iter().map(|topic| (dice.roll() % topic.kinds.len() as u64) as usize).collect();
    let kind = |position: usize| {
        let (round, at) = (position / topics.len(), position % topics.len());
        (topics[at], &topics[at].kinds[(starts[at] + round) % topics[at].kinds.len()])
    };
    (0..set.count()).map(kind).collect()
}

/// Whether the figures in its question are all that it takes.
fn is_fair(kind: &Kind, analysis: &Analysis) -> bool {
    let is_met =
        |goal: &&str| !matches!(Goal::parse(goal).and_then(|goal| goal.obstacle(analysis)), Ok(Some(_)));
    let is_plain = |at: usize| {
        let chip = &analysis.chips[at];
        !chip.has_one_unit()
            && !chip.is_derated()
            && analysis.ops.iter().all(|op| op.on[at].timing.is_some() && op.on[at].source() >= Tier::Hbm)
    };
    !kind.unfair.iter().any(is_met)
        && (!kind.scenario.contains("CHIP") || (0..analysis.chips.len()).all(is_plain))
}

impl Problem {
    fn draw(
        topic: &'static Topic,
        kind: &'static Kind,
        [chip, other]: [&str; 2],
        dice: &mut Dice,
    ) -> Option<Self> {
        // A chip's own figures and the problem's go in one pair of brackets.
        let opened = chip.strip_suffix(')').map_or(format!("{chip}("), |call| format!("{call},"));
        let drawn = dice.fill(kind.scenario).ok()?;
        let (chips, rest) = drawn.strip_prefix("chips=")?.split_once('&')?;
        let with_chip = |part: &str| {
            if part.contains("CHIP(") {
                part.replacen("CHIP(", &opened, 1)
            } else {
                part.replacen("CHIP", chip, 1)
            }
        };
        let chips = chips.split("OTHER").map(with_chip).collect::<Vec<_>>().join(other);
        let scenario = Scenario::default().with_key("chips", Some(&chips)).ok()?.amended(rest).ok()?;
        let analysis = scenario.analyze();
        let question = Question::new(kind.manner, kind.ask, kind.within, &analysis)
            .ok()
            .filter(|_| is_fair(kind, &analysis))?;
        let first = &scenario.chips[0];
        let chip_name =
            first.name.as_deref().or(first.entry.map(|entry| entry.name)).unwrap_or(&first.id).into();
        Some(Self { topic, kind, scenario, question, analysis, chip_name })
    }

    pub fn text(&self) -> String {
        self.filled(self.kind.question)
    }

    pub fn working(&self) -> String {
        self.filled(self.kind.working)
    }

    fn filled(&self, text: &str) -> String {
        filled(text, &self.scenario, &|words| words.replace("CHIP", &self.chip_name))
    }

    /// Those of a pick.
    pub fn options(&self) -> &[String] {
        if let Answer::Choice(choice) = &self.question.answer { &choice.options } else { &[] }
    }

    /// The one that a wrong guess shows, if any. Of two slips that give one number, it is the likelier.
    pub fn misconception(&self, judgement: &Judgement) -> Option<&'static str> {
        let is_own = self.kind.trap.is_none_or(|trap| judgement.mistake == Some(trap));
        let own = Some(self.kind.misconception).filter(|words| is_own && !words.is_empty());
        judgement.mistake.and(judgement.slips.first().map(|slip| slip.words().0).or(own))
    }

    /// Why the guess cannot be read, or else how it stands.
    pub fn judge(&self, guess: &str) -> Result<Judgement, String> {
        let value = match &self.question.answer {
            Answer::Amount { amount, .. } => amount.read_guess(guess)?.value,
            _ => self
                .options()
                .iter()
                .position(|option| option == guess)
                .ok_or("That is not one of the choices.")? as f64,
        };
        Ok(self.question.mark(value, &self.analysis))
    }
}

/// `text` with each `{{reading}}` filled in, and with the words between them passed through `words`.
pub(crate) fn filled(text: &str, scenario: &Scenario, words: &dyn Fn(&str) -> String) -> String {
    let part = |part: &str| match part.split_once("}}") {
        Some((reading, rest)) => {
            roofline_teach::read(reading, scenario, false).unwrap_or("unknown".into()) + &words(rest)
        }
        None => words(part),
    };
    text.split("{{").map(part).collect()
}

/// The answer to a question in words, with why a pick is right.
pub(crate) fn answer_of(question: &Question) -> String {
    match &question.answer {
        Answer::Amount { amount, .. } => format!("{}.", amount.full_text()),
        Answer::Choice(choice) => format!("{}. {}", choice.options[choice.right], choice.reason),
        Answer::Goal(_) => String::new(),
    }
}

/// A problem that the set's chips do not suit is dealt on the usual ones. It repeats an earlier one only for want of another.
pub fn problems(set: &Set, student: &str) -> Result<Vec<Problem>, String> {
    let (own, mut dealt) = (set.chips(), Vec::<Problem>::new());
    let own: Vec<_> = own.iter().map(String::as_str).collect();
    // Or a student could change one word of the link, and check each answer first.
    let apart = if set.reveal() == Reveal::End { "\nend" } else { "" };
    for (position, (topic, kind)) in kinds(set).into_iter().enumerate() {
        let mut dice = Dice::new(&format!("{} {}{apart}", set.seed(), student.to_lowercase()), position);
        let pools = [[&own[..], &own], [&own, &CHIPS], [&CHIPS, &own], [&CHIPS, &CHIPS]];
        let draw_from = |pools: [&[&str]; 2]| {
            let mut repeat = None;
            for _ in 0..MOST_TRIES {
                let chips = pools.map(|pool| dice.pick(pool));
                let Some(problem) = Problem::draw(topic, kind, chips, &mut dice) else { continue };
                if dealt.iter().all(|earlier| earlier.scenario != problem.scenario) {
                    return Some(problem);
                }
                repeat = Some(problem);
            }
            repeat
        };
        let problem =
            pools.into_iter().filter(|pools| pools.iter().all(|pool| !pool.is_empty())).find_map(draw_from);
        dealt.push(problem.ok_or_else(|| format!("No problem could be dealt on “{}”.", topic.title))?);
    }
    Ok(dealt)
}

/// It changes if the problems do.
pub(crate) fn fingerprint(problems: &[Problem]) -> String {
    let all: String = problems
        .iter()
        .map(|problem| {
            format!(
                "{} {}\n",
                problem.scenario,
                answer_of(&problem.question).split(". ").next().unwrap_or("")
            )
        })
        .collect();
    format!("{:08x}", Dice::new(&all, 0).roll() as u32)
}
