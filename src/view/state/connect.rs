//! What the Network view's controls do.

use super::State;
use crate::scenario::{Topic, View, built_in_ops};
use crate::view::network::{self, EXAMPLE};
use crate::workload::Matmul;
use crate::workload::{Op, Shard};

const COLLECTIVE: &str = "all_gather(bytes=32MiB)";
const LAYER: &str = "matmul(m=32768,k=8192,n=32768,shard=data,name=layer)";

impl State {
    /// Selects an op that the topic can show, and lends one, with a slice to run on, if there is none.
    pub(super) fn open_topic(&mut self, topic: Topic) {
        self.take_back_example();
        let belongs = |op: &Op| network::belongs(op, topic);
        let example =
            built_in_ops(if topic == Topic::Layer { LAYER } else { COLLECTIVE }).into_iter().find(belongs);
        let example = example.filter(|_| !self.scenario.ops.iter().any(belongs));
        let lends_slice = example.is_some() && self.scenario.slice.is_none();
        let is_done = self.change(&|scenario| {
            scenario.topic = topic;
            scenario.ops.extend(example.clone());
            scenario.slice = scenario.slice.or(lends_slice.then_some(EXAMPLE));
        });
        self.lent = example.filter(|_| is_done).map(|op| (Box::new(op), lends_slice));
        self.select_for_topic();
    }

    /// An example that was only looked at must not follow the reader into other views.
    pub(super) fn leave_for(&mut self, view: View) {
        if view != View::Network {
            self.take_back_example();
        }
    }

    fn take_back_example(&mut self) {
        let lent = self.lent.take().filter(|(op, _)| self.scenario.ops.last() == Some(op));
        let Some((_, has_lent_slice)) = lent else { return };
        self.change(&|scenario| {
            scenario.ops.pop();
            scenario.topic = Topic::Auto;
            scenario.slice.take_if(|slice| has_lent_slice && *slice == EXAMPLE);
        });
    }

    /// So that a link, which holds no selection, opens on the op that it is about.
    pub(super) fn select_for_topic(&mut self) {
        let (ops, topic) = (&self.scenario.ops, self.scenario.topic);
        let fits = |op: &Op| {
            if topic == Topic::Auto { op.wire().is_some() } else { network::belongs(op, topic) }
        };
        if let Some(at) = ops.iter().position(fits).filter(|_| !ops.get(self.selected).is_some_and(fits)) {
            self.select(at);
        }
    }

    /// Splitting k leaves the batch no say in the network's share, so the drag goes to k.
    pub(super) fn set_shard(&mut self, shard: Shard) {
        self.open_topic(Topic::Layer);
        if self.op().is_some_and(|op| op.op.shard().is_some()) {
            self.change_op(&|op| {
                op.set(Matmul::shard(), Some(shard));
                op.vary = op.def.param(Matmul::k().name).filter(|_| shard == Shard::Tensor);
            });
        }
    }
}
