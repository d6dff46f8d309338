//! The values that training changes, their optimiser, and the PEFT adapter that they are saved as.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use candle_core::{DType, Device, Tensor, Var};
use serde_json::json;

use super::Recipe;
use crate::checkpoint::{
    ADAPTER_CONFIG_FILE, ADAPTER_WEIGHTS, Adapter, NEW_ROWS_KEY, ORIGIN_FILE, Origin, PEFT_PREFIX,
};
use crate::error::{InFile, Result, require};
use crate::model_file::write_whole;
use crate::network::{Dropout, Lora, Matrix, NewRows, Weights};
use crate::random::Random;

const BETAS: [f64; 2] = [0.9, 0.98];
const EPSILON: f64 = 1e-8;
const STEPS_KEY: &str = "steps";

/// By PEFT's names, less its prefix.
#[derive(Default)]
pub struct Parameters {
    pub values: BTreeMap<String, Var>,
    /// The rank and the scale of each changed module.
    modules: BTreeMap<String, (usize, f64)>,
    /// Adam's running means of each gradient and of its square.
    moments: BTreeMap<String, [Tensor; 2]>,
    pub steps: usize,
}

pub type Gradients = BTreeMap<String, Tensor>;

impl Parameters {
    /// AdamW, after the gradients are scaled by `factor` and clipped.
    pub fn update(&mut self, gradients: &Gradients, factor: f64, recipe: &Recipe) -> Result<()> {
        let squares = gradients.values().map(|gradient| Ok(f64::from(gradient.sqr()?.sum_all()?.to_scalar::<f32>()?)));
        let norm = squares.sum::<Result<f64>>()?.sqrt() * factor;
        if !norm.is_finite() {
            return Err(crate::Error::Run("training diverged; try a lower learning rate".into()));
        }
        let factor = factor * (recipe.max_gradient_norm / (norm + 1e-6)).min(1.0);
        self.steps += 1;
        let (rate, [first_beta, second_beta]) = (recipe.rate_at(self.steps), BETAS);
        let [first_weight, second_weight] = BETAS.map(|beta| 1.0 - beta.powi(self.steps as i32));
        for (name, value) in &self.values {
            let (gradient, zeros) = ((&gradients[name] * factor)?, value.zeros_like()?);
            let [first, second] = self.moments.entry(name.clone()).or_insert_with(|| [zeros.clone(), zeros]);
            *first = ((&*first * first_beta)? + (&gradient * (1.0 - first_beta))?)?;
            *second = ((&*second * second_beta)? + (gradient.sqr()? * (1.0 - second_beta))?)?;
            let change = (&*first / second.sqrt()?.affine(second_weight.sqrt().recip(), EPSILON)?)?;
            value
                .set(&((value.detach() * (1.0 - rate * recipe.weight_decay))? - (change * (rate / first_weight))?)?)?;
        }
        Ok(())
    }

    pub fn save_state(&self, file: &Path) -> Result<()> {
        let mut tensors: HashMap<String, Tensor> =
            [(STEPS_KEY.into(), Tensor::new(self.steps as u32, &Device::Cpu)?)].into();
        for (name, [first, second]) in &self.moments {
            tensors.insert(name.clone(), Tensor::stack(&[&self.values[name].detach(), first, second], 0)?);
        }
        write_whole(file, &safetensors::serialize(tensors, None).in_file(file)?)
    }

    pub fn load_state(&mut self, file: &Path) -> Result<()> {
        let tensors = candle_core::safetensors::load(file, &Device::Cpu).in_file(file)?;
        let fits = |(name, value): (&String, &Var)| {
            tensors.get(name).is_some_and(|all| all.dims() == [&[3], value.dims()].concat())
        };
        require!(
            tensors.contains_key(STEPS_KEY) && self.values.iter().all(fits),
            file,
            "it is the state of another training run"
        );
        for (name, value) in &self.values {
            let all = tensors[name].to_device(value.device())?;
            value.set(&all.get(0)?)?;
            self.moments.insert(name.clone(), [all.get(1)?, all.get(2)?]);
        }
        self.steps = tensors[STEPS_KEY].to_scalar::<u32>()? as usize;
        Ok(())
    }

    pub fn save_adapter(&self, folder: &Path, origin: &Origin, recipe: &Recipe) -> Result<()> {
        let half =
            |(name, value): (&String, &Var)| Ok((format!("{PEFT_PREFIX}{name}"), value.detach().to_dtype(DType::F16)?));
        let tensors: Vec<(String, Tensor)> = self.values.iter().map(half).collect::<Result<_>>()?;
        let unusual =
            || self.modules.iter().filter(|(_, own)| **own != (recipe.rank, recipe.alpha / recipe.rank as f64));
        let config = json!({
            "peft_type": "LORA",
            "task_type": "SEQ_2_SEQ_LM",
            "r": recipe.rank,
            "lora_alpha": recipe.alpha,
            "lora_dropout": recipe.dropout,
            "target_modules": self.modules.keys().collect::<Vec<_>>(),
            "rank_pattern": unusual().map(|(module, (rank, _))| (module, rank)).collect::<BTreeMap<_, _>>(),
            "alpha_pattern": unusual().map(|(module, &(rank, scale))| (module, scale * rank as f64)).collect::<BTreeMap<_, _>>(),
            "trainable_token_indices": (!origin.tokens.is_empty()).then(|| origin.tokens.keys().collect::<Vec<_>>()),
        });
        write_whole(&folder.join(ADAPTER_CONFIG_FILE), &serde_json::to_vec_pretty(&config).in_file(folder)?)?;
        write_whole(&folder.join(ORIGIN_FILE), &serde_json::to_vec_pretty(origin).in_file(folder)?)?;
        write_whole(&folder.join(ADAPTER_WEIGHTS[0]), &safetensors::serialize(tensors, None).in_file(folder)?)
    }
}

/// A model's weights, with a change to learn for each linear layer.
pub struct Trainable<'a> {
    pub base: &'a dyn Weights,
    pub recipe: &'a Recipe,
    pub dropout: Option<Arc<Dropout>>,
    pub new_rows: Option<NewRows>,
    /// Where it has a change for a layer, training goes on from that.
    pub start: RefCell<Adapter>,
    pub parameters: RefCell<Parameters>,
}

impl Trainable<'_> {
    pub fn add_rows(&mut self, numbers: Vec<u32>, values: &Tensor) -> Result<()> {
        let values = Var::from_tensor(values)?;
        self.new_rows = Some(NewRows { numbers, values: values.as_tensor().clone() });
        self.parameters.get_mut().values.insert(NEW_ROWS_KEY.into(), values);
        Ok(())
    }
}

impl Weights for Trainable<'_> {
    fn contains(&self, name: &str) -> bool {
        self.base.contains(name)
    }

    fn vector(&self, name: &str, length: usize) -> Result<Tensor> {
        self.base.vector(name, length)
    }

    fn matrix(&self, name: &str, rows: usize, width: usize) -> Result<Matrix> {
        self.base.matrix(name, rows, width)
    }

    fn table(&self, name: &str, tokens: &[u32], width: usize) -> Result<Matrix> {
        self.base.table(name, tokens, width)
    }

    fn new_rows(&self) -> Option<NewRows> {
        self.new_rows.clone()
    }

    fn lora(&self, module: &str, matrix: &Matrix, [outputs, inputs]: [usize; 2]) -> Result<Option<Lora>> {
        let (mut parameters, Recipe { rank, alpha, seed, .. }) = (self.parameters.borrow_mut(), self.recipe.clone());
        let (down, up, scale) =
            match self.start.borrow_mut().take_low_rank(&format!("{module}.weight"), &[outputs, inputs])? {
                Some(change) => change.values()?,
                None => {
                    // As PEFT starts: Kaiming's uniform range, and no change at first.
                    let mut random = Random::new(seed ^ (parameters.modules.len() as u64) << 32);
                    let down = (0..rank * inputs).map(|_| (2.0 * random.fraction() - 1.0) / (inputs as f32).sqrt());
                    (down.collect(), vec![0.0; outputs * rank], alpha / rank as f64)
                }
            };
        let rank = down.len() / inputs;
        parameters.modules.insert(module.to_owned(), (rank, scale));
        let mut add = |part: &str, values: Vec<f32>, shape: (usize, usize)| {
            let value = Var::from_vec(values, shape, matrix.device())?;
            parameters.values.insert(format!("{module}.{part}.weight"), value.clone());
            Result::<_>::Ok(value.into_inner())
        };
        let (down, up) = (add("lora_A", down, (rank, inputs))?, add("lora_B", up, (outputs, rank))?);
        Ok(Some(Lora { down, up, scale, transposed: matrix.transposed()?, dropout: self.dropout.clone() }))
    }
}
