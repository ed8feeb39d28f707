//! What a mark stands for.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

trait Meaning: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Meaning for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A value of a type that only the mark's maker knows, and gets back when the mark is pointed at.
#[derive(Clone)]
pub struct Subject {
    meaning: Rc<dyn Meaning>,
    /// The handle that dragging the mark moves.
    pub handle: Option<usize>,
}

impl Subject {
    pub fn new(meaning: impl Any + PartialEq) -> Self {
        Self { meaning: Rc::new(meaning), handle: None }
    }

    pub fn moving(self, handle: usize) -> Self {
        Self { handle: Some(handle), ..self }
    }

    pub fn get<T: Any + Copy>(&self) -> Option<T> {
        (self.meaning.as_ref() as &dyn Any).downcast_ref().copied()
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.meaning.equals(other.meaning.as_ref())
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Subject").field("handle", &self.handle).finish_non_exhaustive()
    }
}
