//! Tensors where they lie in safetensors and PyTorch files. They are read a few rows at a time, never mapped.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use candle_core::{DType, Device, Tensor};
use safetensors::Dtype;
use safetensors::tensor::Metadata;
use zip::{CompressionMethod, ZipArchive};

use super::pickle;
use crate::error::{Error, InFile, Result, require};

/// NLLB's list of tensors takes about 0.1 MB.
const MAX_HEADER_BYTES: u64 = 4 << 20;
const MAX_NAME_BYTES: usize = 512;
const DAMAGED: &str = "damaged or cut short; copy or download it again";

pub type Tensors = BTreeMap<String, Stored>;

#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub file: PathBuf,
    pub shape: Vec<usize>,
    start: u64,
    dtype: DType,
}

impl Stored {
    /// Reads rows of a matrix, or values of a vector.
    pub fn read(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        let (width, size) = (self.shape.iter().skip(1).product::<usize>(), self.dtype.size_in_bytes());
        let mut bytes = vec![0; rows.len() * width * size];
        let mut file = File::open(&self.file).in_file(&self.file)?;
        file.seek(SeekFrom::Start(self.start + (rows.start * width * size) as u64)).in_file(&self.file)?;
        file.read_exact(&mut bytes).in_file(&self.file)?;
        let values = Tensor::from_raw_buffer(&bytes, self.dtype, &[rows.len() * width], &Device::Cpu)?;
        Ok(values.to_dtype(DType::F32)?.to_vec1()?)
    }
}

/// Lists the tensors of one file, each checked to lie inside it.
pub fn list(path: &Path) -> Result<Tensors> {
    let file = File::open(path).in_file(path)?;
    if path.extension().is_some_and(|extension| extension == "safetensors") {
        list_safetensors(path, file)
    } else {
        list_pytorch(path, file)
    }
}

fn list_safetensors(path: &Path, mut file: File) -> Result<Tensors> {
    let file_bytes = file.metadata().in_file(path)?.len();
    let mut length = [0; 8];
    file.read_exact(&mut length).map_err(|_| Error::file(path, DAMAGED))?;
    let length = u64::from_le_bytes(length);
    require!(length <= MAX_HEADER_BYTES, path, "not a safetensors file, or {DAMAGED}");
    let header: Metadata = serde_json::from_reader(BufReader::new(file.take(length)))
        .map_err(|cause| Error::file(path, format!("{DAMAGED} ({cause})")))?;
    require!(file_bytes.checked_sub(8 + length) == Some(header.data_len() as u64), path, "{DAMAGED}");
    let stored = |(name, info): (String, &safetensors::tensor::TensorInfo)| {
        let dtype = match info.dtype {
            Dtype::F32 => DType::F32,
            Dtype::F16 => DType::F16,
            Dtype::BF16 => DType::BF16,
            other => return Err(unsupported_type(path, &name, &other.to_string())),
        };
        let start = 8 + length + info.data_offsets.0 as u64;
        Ok((name, Stored { file: path.to_owned(), shape: info.shape.clone(), start, dtype }))
    };
    header.tensors().into_iter().map(stored).collect()
}

fn list_pytorch(path: &Path, file: File) -> Result<Tensors> {
    let mut archive = ZipArchive::new(BufReader::new(file))
        .map_err(|_| Error::file(path, format!("not a file of PyTorch 1.6 or later, or {DAMAGED}")))?;
    let root = archive.file_names().flatten().find_map(|name| name.strip_suffix("data.pkl").map(str::to_owned));
    let root = root.ok_or_else(|| Error::file(path, "not a PyTorch file: it holds no data.pkl"))?;
    let mut listing = Vec::new();
    let entry = archive.by_name(&format!("{root}data.pkl")).in_file(path)?;
    entry.take(MAX_HEADER_BYTES).read_to_end(&mut listing).in_file(path)?;
    let views = pickle::tensors(&listing).ok_or_else(|| Error::file(path, "it holds no readable list of tensors"))?;

    let file_bytes = path.metadata().in_file(path)?.len();
    let mut tensors = Tensors::new();
    for view in views {
        let name = view.name;
        require!(name.len().max(view.storage.len()) <= MAX_NAME_BYTES, path, "{DAMAGED}");
        let dtype = match view.storage_type {
            "FloatStorage" => DType::F32,
            "HalfStorage" => DType::F16,
            "BFloat16Storage" => DType::BF16,
            other => return Err(unsupported_type(path, name, other)),
        };
        let values = contiguous_values(&view.shape, &view.strides)
            .ok_or_else(|| Error::file(path, format!("{name} is not stored row by row; save it as safetensors")))?;
        let entry = archive.by_name(&format!("{root}data/{}", view.storage)).in_file(path)?;
        require!(entry.compression() == CompressionMethod::Stored, path, "{name} is compressed");
        let bytes = |values: usize| (values as u64).saturating_mul(dtype.size_in_bytes() as u64);
        let storage_start = entry.data_start().unwrap_or(file_bytes);
        let room = entry.size().min(file_bytes.saturating_sub(storage_start));
        require!(bytes(view.offset.saturating_add(values)) <= room, path, "{name} is {DAMAGED}");
        let start = storage_start + bytes(view.offset);
        tensors.insert(name.to_owned(), Stored { file: path.to_owned(), shape: view.shape, start, dtype });
    }
    Ok(tensors)
}

/// The number of values, if they follow each other row by row.
fn contiguous_values(shape: &[usize], strides: &[usize]) -> Option<usize> {
    let step = |values: usize, (&size, &stride): (&usize, &usize)| {
        values.checked_mul(size).filter(|_| size == 1 || stride == values)
    };
    shape.iter().zip(strides).rev().try_fold(1, step).filter(|_| shape.len() == strides.len())
}

fn unsupported_type(path: &Path, name: &str, dtype: &str) -> Error {
    Error::file(path, format!("{name} has type {dtype}, but only unquantized f32, f16 and bf16 weights can be read"))
}
