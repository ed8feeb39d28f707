//! What lessons and tasks ask of the engine: a number by name, a judgement of a guess, a fresh problem.
//!
//! Nothing here knows any lesson. Those are content files in `www/lessons/`.

mod amount;
mod choices;
mod deal;
mod dice;
mod expression;
mod goal;
mod guess;
mod judge;
mod question;
mod reading;
mod slip;
mod step;

pub use amount::{Amount, Kind};
pub use choices::Choice;
pub use deal::{CHIPS, deal};
pub use dice::{Dice, drawn};
pub use expression::Expression;
pub use goal::Goal;
pub use guess::Guess;
pub use judge::{Judgement, Mistake};
pub use question::{Answer, Manner, Question};
pub use reading::{Name, Value};
pub use slip::Slip;

use roofline_core::scenario::{Problems, Scenario};

/// The text of `ridge(chip=2)` in `scenario`, or of `ridge | chips=v6e` with those keys changed.
/// The `exact` form can go back into a scenario.
pub fn read(text: &str, scenario: &Scenario, exact: bool) -> Result<String, Problems> {
    let (expression, keys) = text.split_once('|').unwrap_or((text, ""));
    let analysis = scenario.amended(keys)?.analyze();
    let value = Expression::parse(expression).and_then(|expression| expression.value(&analysis));
    Ok(match value.map_err(|message| Problems::one("ask", message))? {
        Value::Amount(amount) if exact => amount.exact(),
        value => value.text(),
    })
}
