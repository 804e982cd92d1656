//! A table as an array that NumPy reads in place.

use fourmen_engine::chess;
use pyo3::exceptions::{PyAttributeError, PyIndexError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::bad_input;
use crate::position;
use crate::room::Text;
use crate::tablebase::{read_ending, read_metric};

#[pyclass(frozen, module = "fourmen._native")]
pub struct Array {
    pub array: chess::Array,
    pub material: chess::Material,
    pub board: chess::Board,
}

#[pymethods]
impl Array {
    /// One without codes, for a copy of a table, which brings its own.
    #[new]
    fn new(
        ending: (Text, Text),
        metric: Text,
        rule_plies: Option<i64>,
        at: Text,
    ) -> PyResult<Self> {
        let ((material, board), metric) = (read_ending(ending)?, read_metric(&metric, rule_plies)?);
        let axes = at
            .parse()
            .and_then(|it: chess::Places| it.axes(material, board));
        let key = chess::TableKey::new(material, board, metric);
        Ok(Array {
            array: chess::Array::without_codes(key, axes.map_err(bad_input)?),
            material,
            board,
        })
    }

    /// NumPy keeps this object alive while it uses the address, and is told not to write there.
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        if self.array.codes().is_empty() {
            return Err(PyAttributeError::new_err("this array has no codes"));
        }
        let interface = PyDict::new(py);
        let address = self.array.codes().as_ptr().expose_provenance();
        interface.set_item("data", (address, true))?;
        interface.set_item("shape", PyTuple::new(py, self.array.shape())?)?;
        interface.set_item(
            "typestr",
            if cfg!(target_endian = "big") {
                ">u2"
            } else {
                "<u2"
            },
        )?;
        interface.set_item("version", 3)?;
        Ok(interface)
    }

    /// The material, the board, and a letter for each man.
    fn names(&self) -> (String, String, String) {
        let men = self.material.pieces().map(|man| man.char());
        (
            self.material.to_string(),
            self.board.to_string(),
            men.collect(),
        )
    }

    /// The numbers of the squares along each man's axis.
    fn squares(&self) -> Vec<Vec<usize>> {
        let number = |it: &chess::Square| self.board.number(*it);
        let axes = self.array.axes().iter();
        axes.map(|axis| axis.iter().map(number).collect()).collect()
    }

    fn signed(&self, code: u16) -> Option<i32> {
        self.array.signed(code)
    }

    fn wdl(&self, code: u16) -> Option<i32> {
        self.array.wdl(code).map(chess::Wdl::signed)
    }

    fn fen(&self, index: Vec<isize>) -> PyResult<String> {
        let numbers = Option::<Vec<_>>::from_iter(index.iter().map(|&it| it.try_into().ok()));
        let position = numbers
            .and_then(|it| self.array.position(&it))
            .ok_or_else(|| {
                PyIndexError::new_err(format!(
                    "{index:?} is no index of an array of shape {:?}",
                    self.array.shape()
                ))
            })?;
        Ok(position.map_err(bad_input)?.to_string())
    }

    fn index(&self, position: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        let position = *position::read(position)?.position();
        self.array.index_of(&position).ok_or_else(|| {
            let (ours, theirs) = (
                (self.material, self.board),
                (position.material(), position.board()),
            );
            bad_input(match ours == theirs {
                true if !position.has_rights() => "a man stands outside this slice of the table".into(),
                true => "a table has no place for a right to castle or to capture en passant: probe the position".into(),
                false => format!(
                    "this table is {} on {}, not {} on {}",
                    ours.0, ours.1, theirs.0, theirs.1
                ),
            })
        })
    }
}
