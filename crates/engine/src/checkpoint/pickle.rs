//! The list of tensors in the pickle of a PyTorch file. It runs no code.
//!
//! candle's reader panics on short tuples and copies memoised values, so a few bad bytes can end the process. Here
//! values refer to each other by index, which keeps time and memory linear and needs no recursion.

use std::collections::HashMap;

/// Where a tensor lies in one of the archive's storages, counted in values.
#[derive(Debug)]
pub struct View<'a> {
    pub name: &'a str,
    pub storage_type: &'a str,
    pub storage: &'a str,
    pub offset: usize,
    pub shape: Vec<usize>,
    pub strides: Vec<usize>,
}

const MAX_RANK: usize = 8;

#[derive(Clone, Copy)]
enum Value<'a> {
    Number(usize),
    /// A string, or the name of a class or function.
    Text(&'a str),
    /// A tuple, a list, a dictionary's keys and values in turn, or a function and its arguments.
    Group(usize),
    Other,
}

#[derive(Default)]
struct Machine<'a> {
    input: &'a [u8],
    stack: Vec<Value<'a>>,
    marks: Vec<usize>,
    memo: HashMap<usize, Value<'a>>,
    groups: Vec<Vec<Value<'a>>>,
}

/// The tensors of a pickled dictionary, or `None` if the bytes are not one. Other entries are left out.
pub fn tensors(pickle: &[u8]) -> Option<Vec<View<'_>>> {
    let mut machine = Machine { input: pickle, ..Machine::default() };
    let root = machine.run()?;
    Some(machine.items(root)?.as_chunks().0.iter().filter_map(|&[key, value]| machine.view(key, value)).collect())
}

impl<'a> Machine<'a> {
    fn run(&mut self) -> Option<Value<'a>> {
        loop {
            match self.take(1)?[0] {
                b'.' => return self.stack.pop(),
                b'(' => self.marks.push(self.stack.len()),
                0x80 => _ = self.take(1)?,     // PROTO
                0x95 => _ = self.take(8)?,     // FRAME
                b'b' => _ = self.stack.pop()?, // BUILD: attributes do not matter
                b'Q' => {}                     // BINPERSID: the id describes the storage
                b'q' => self.remember(1)?,
                b'r' => self.remember(4)?,
                0x94 => _ = self.memo.insert(self.memo.len(), *self.stack.last()?),
                b'a' => self.extend(Some(1))?,
                b's' => self.extend(Some(2))?,
                b'e' | b'u' => self.extend(None)?,
                code => {
                    let value = self.value(code)?;
                    self.stack.push(value);
                }
            }
        }
    }

    /// Runs an instruction that yields a value.
    fn value(&mut self, code: u8) -> Option<Value<'a>> {
        Some(match code {
            b'K' => Value::Number(self.number(1)?),
            b'M' => Value::Number(self.number(2)?),
            b'J' => Value::Number(self.number(4)?),
            0x8a => self.number(1).and_then(|bytes| self.number(bytes)).map(Value::Number)?,
            b'G' => self.take(8).map(|_| Value::Other)?,
            b'N' | 0x88 | 0x89 => Value::Other,
            b'X' => self.number(4).and_then(|bytes| self.text(bytes))?,
            0x8c => self.number(1).and_then(|bytes| self.text(bytes))?,
            b'c' => self.line().and_then(|_module| self.line())?,
            0x93 => self.pop(Some(2))?[1], // STACK_GLOBAL: a module and a name
            b'h' => self.number(1).and_then(|key| self.memo.get(&key).copied())?,
            b'j' => self.number(4).and_then(|key| self.memo.get(&key).copied())?,
            b')' | b']' | b'}' => self.group(Some(0))?,
            0x85..=0x87 => self.group(Some(usize::from(code - 0x84)))?,
            b't' => self.group(None)?,
            b'R' => match self.stack[..] {
                [.., Value::Text("OrderedDict"), _] => self.pop(Some(2)).and_then(|_| self.group(Some(0)))?,
                _ => self.group(Some(2))?,
            },
            _ => return None,
        })
    }

    fn take(&mut self, bytes: usize) -> Option<&'a [u8]> {
        self.input.split_off(..bytes)
    }

    fn number(&mut self, bytes: usize) -> Option<usize> {
        self.take(bytes)?.iter().rev().try_fold(0_usize, |sum, &byte| Some(sum.checked_mul(256)? | usize::from(byte)))
    }

    fn text(&mut self, bytes: usize) -> Option<Value<'a>> {
        str::from_utf8(self.take(bytes)?).ok().map(Value::Text)
    }

    fn line(&mut self) -> Option<Value<'a>> {
        let text = self.text(self.input.iter().position(|&byte| byte == b'\n')?)?;
        self.take(1).map(|_| text)
    }

    fn remember(&mut self, key_bytes: usize) -> Option<()> {
        let key = self.number(key_bytes)?;
        self.memo.insert(key, *self.stack.last()?);
        Some(())
    }

    /// Takes the top `count` values, or without a count those above the last mark.
    fn pop(&mut self, count: Option<usize>) -> Option<Vec<Value<'a>>> {
        let start = match count {
            Some(count) => self.stack.len().checked_sub(count)?,
            None => self.marks.pop().filter(|&mark| mark <= self.stack.len())?,
        };
        Some(self.stack.drain(start..).collect())
    }

    fn group(&mut self, count: Option<usize>) -> Option<Value<'a>> {
        let items = self.pop(count)?;
        self.groups.push(items);
        Some(Value::Group(self.groups.len() - 1))
    }

    fn extend(&mut self, count: Option<usize>) -> Option<()> {
        let items = self.pop(count)?;
        let Value::Group(group) = *self.stack.last()? else { return None };
        self.groups[group].extend(items);
        Some(())
    }

    fn items(&self, value: Value<'a>) -> Option<&[Value<'a>]> {
        if let Value::Group(group) = value { Some(&self.groups[group]) } else { None }
    }

    fn numbers(&self, value: Value<'a>) -> Option<Vec<usize>> {
        let items = self.items(value).filter(|items| items.len() <= MAX_RANK)?;
        items.iter().map(|item| if let Value::Number(number) = item { Some(*number) } else { None }).collect()
    }

    fn arguments(&self, call: Value<'a>, function: &str) -> Option<&[Value<'a>]> {
        match *self.items(call)? {
            [Value::Text(name), arguments] if name == function => self.items(arguments),
            _ => None,
        }
    }

    fn view(&self, key: Value<'a>, value: Value<'a>) -> Option<View<'a>> {
        let Value::Text(name) = key else { return None };
        let tensor = self.arguments(value, "_rebuild_parameter").and_then(<[_]>::first).unwrap_or(&value);
        let [storage, Value::Number(offset), shape, strides, ..] = *self.arguments(*tensor, "_rebuild_tensor_v2")?
        else {
            return None;
        };
        let [_, Value::Text(storage_type), Value::Text(storage), ..] = *self.items(storage)? else { return None };
        Some(View { name, storage_type, storage, offset, shape: self.numbers(shape)?, strides: self.numbers(strides)? })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const ONE_TENSOR: &[u8] = b"\x80\x02}\x8c\x01wctorch._utils\n_rebuild_tensor_v2\n((\x8c\x07storagectorch\n\
        HalfStorage\n\x8c\x010\x8c\x03cpuK\x07tQK\x01K\x02K\x03\x86K\x03K\x01\x86\x89}tRs.";

    #[test]
    fn finds_a_tensor() {
        let views = tensors(ONE_TENSOR).unwrap();
        let [view] = &views[..] else { panic!("{views:?}") };
        assert_eq!((view.name, view.storage_type, view.storage, view.offset), ("w", "HalfStorage", "0", 1));
        assert_eq!((&view.shape[..], &view.strides[..]), (&[2, 3][..], &[3, 1][..]));
    }

    #[test]
    fn deep_and_doubling_values_cost_little() {
        let doubling = [b")q\0".to_vec(), b"h\0\x86q\0".repeat(100_000), b".".to_vec()].concat();
        assert!(tensors(&doubling).unwrap().is_empty());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn damage_never_panics_or_invents_tensors(place in 0..ONE_TENSOR.len(), byte: u8) {
            let mut damaged = ONE_TENSOR.to_vec();
            damaged[place] = byte;
            prop_assert!(tensors(&damaged).is_none_or(|views| views.len() <= 1));
            prop_assert!(tensors(&ONE_TENSOR[..place]).is_none());
        }
    }
}
