//! The plans for measuring a machine. The page carries their orders to its workers, and the replies back.

use js_sys::Uint8Array;
use roofline_core::hardware::Dtype;
use roofline_core::scenario::{Problems, Scenario, chip_call, op_call, print_list, read_keyword};
use roofline_device::{GpuSurvey, Job, Plan, Survey, Trial};
use roofline_kernels::protocol::{decode, encode};
use roofline_web_figure::{from_js, to_error, to_js};
use wasm_bindgen::prelude::*;

fn refusal(key: &'static str) -> impl Fn(String) -> JsValue {
    move |message| to_error(Problems::one(key, message))
}

fn orders(plan: &mut dyn Plan) -> Vec<Uint8Array> {
    plan.orders().iter().map(|order| encode(order)[..].into()).collect()
}

fn record(plan: &mut dyn Plan, replies: &[Uint8Array]) -> Result<(), JsValue> {
    let replies: Option<Vec<_>> = replies.iter().map(|reply| decode(&reply.to_vec())).collect();
    let mismatch = || "The page and its kernels are of different versions.".into();
    replies.ok_or_else(mismatch).and_then(|replies| plan.record(&replies)).map_err(refusal("device"))
}

#[wasm_bindgen]
pub struct DeviceSurvey {
    cpu: Survey,
    /// Or why there is none.
    gpu: Result<GpuSurvey, String>,
}

#[wasm_bindgen]
impl DeviceSurvey {
    /// `adapter` is the GPU's, or the reason why none is measured.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "import('#panels').Machine")] machine: JsValue,
        #[wasm_bindgen(unchecked_param_type = "import('#panels').Adapter | string")] adapter: JsValue,
        seconds: Option<f64>,
        threads: Option<f64>,
    ) -> Result<Self, JsValue> {
        let cpu = Survey::new(from_js(machine)?, seconds, threads, !adapter.is_string())
            .map_err(refusal("device"))?;
        let gpu = match adapter.as_string() {
            Some(reason) => Err(reason),
            None => Ok(GpuSurvey::new(&cpu, from_js(adapter)?)),
        };
        Ok(Self { cpu, gpu })
    }

    pub fn workers(&self) -> usize {
        self.cpu.workers()
    }

    pub fn orders(&mut self) -> Vec<Uint8Array> {
        orders(&mut self.cpu)
    }

    pub fn record(&mut self, replies: Vec<Uint8Array>) -> Result<(), JsValue> {
        record(&mut self.cpu, &replies)
    }

    /// Whether the page may draw now, which would otherwise make an order late.
    #[wasm_bindgen(js_name = isAtRest)]
    pub fn is_at_rest(&self) -> bool {
        self.cpu.is_at_rest()
    }

    #[wasm_bindgen(js_name = gpuElements)]
    pub fn gpu_elements(&self) -> u32 {
        self.gpu.as_ref().map_or(0, GpuSurvey::most_elements)
    }

    #[wasm_bindgen(unchecked_return_type = "import('#panels').Dispatch | null")]
    pub fn dispatch(&self) -> JsValue {
        to_js(&self.gpu.as_ref().ok().and_then(GpuSurvey::dispatch))
    }

    #[wasm_bindgen(js_name = recordDispatch)]
    pub fn record_dispatch(&mut self, seconds: f64, delay: f64, result: f64) {
        if let Ok(Err(reason)) = self.gpu.as_mut().map(|gpu| gpu.record(seconds, delay, result)) {
            self.drop_gpu(reason);
        }
    }

    #[wasm_bindgen(js_name = dropGpu)]
    pub fn drop_gpu(&mut self, reason: String) {
        self.gpu = Err(reason);
    }

    pub fn share(&self) -> f64 {
        self.cpu.share(self.gpu.as_ref().ok())
    }

    /// A value for `chips`, with all that has been found so far. It is empty at first.
    pub fn chips(&self) -> String {
        print_list(&mut self.cpu.chips(self.gpu.as_ref().ok()).iter().map(chip_call), ',')
    }

    pub fn remarks(&self) -> Vec<String> {
        self.cpu.remarks(self.gpu.as_ref().map_err(String::as_str))
    }

    #[wasm_bindgen(unchecked_return_type = "import('#results').DeviceReport")]
    pub fn report(&self) -> JsValue {
        to_js(&self.cpu.report(self.gpu.as_ref().map_err(String::as_str)))
    }
}

#[wasm_bindgen]
pub struct OpTrial(Trial);

#[wasm_bindgen]
impl OpTrial {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "import('#panels').Machine")] machine: JsValue,
        op: &str,
        kernel: &str,
        threads: Option<f64>,
    ) -> Result<Self, JsValue> {
        let kernel = read_keyword(kernel, "kernel").map_err(String::from).map_err(refusal("kernel"))?;
        let scenario = Scenario::default().with_key("ops", Some(op)).map_err(to_error)?;
        let [op] = &scenario.ops[..] else {
            return Err(refusal("ops")("Give one op to run, such as triad(n=1M).".into()));
        };
        Ok(Self(Trial::new(
            Job::new(op, Dtype::Fp32, kernel, from_js(machine)?, threads).map_err(refusal("ops"))?,
        )))
    }

    pub fn workers(&self) -> usize {
        self.0.workers()
    }

    pub fn orders(&mut self) -> Vec<Uint8Array> {
        orders(&mut self.0)
    }

    pub fn record(&mut self, replies: Vec<Uint8Array>) -> Result<(), JsValue> {
        record(&mut self.0, &replies)
    }

    #[wasm_bindgen(unchecked_return_type = "import('#results').OpRun")]
    pub fn report(&self) -> JsValue {
        to_js(&self.0.report())
    }
}

/// The chip that stands in until a machine has been measured.
#[wasm_bindgen(js_name = exampleDevice)]
pub fn example_device() -> String {
    roofline_views::device::EXAMPLE.into()
}

/// A scenario's first chip, and its ops, as values for their keys. None unless that chip was measured.
#[wasm_bindgen(js_name = splitDevice)]
pub fn split_device(link: &str) -> Option<Vec<String>> {
    let scenario = roofline_views::every_view().parse(link).ok()?.scenario;
    let chip = scenario.chips.first().filter(|chip| chip.measured.is_some())?;
    Some(vec![chip_call(chip).to_string(), print_list(&mut scenario.ops.iter().map(op_call), ';')])
}

/// How a guess at a chip's fp32 ridge compares with it. None if the guess is no number.
#[wasm_bindgen(js_name = judgeRidge)]
pub fn judge_ridge(guess: &str, chip: &str) -> Option<String> {
    roofline_views::device::judge_ridge(guess, chip)
}
