//! Reads accessors of any component type: strided, normalised, sparse or with no data.

use gltf_json::accessor::{ComponentType, Type};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index};

use crate::buffers::Data;
use crate::error::{Result, invalid, pick};

/// Equally spaced items that were checked to lie inside `bytes`.
#[derive(Clone, Copy)]
struct Items<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl<'a> Items<'a> {
    fn new(
        (view, stride): (&'a [u8], Option<usize>),
        offset: u64,
        count: usize,
        component: ComponentType,
        width: usize,
    ) -> Result<Self> {
        let size = component.size() * width;
        let stride = stride.unwrap_or(size);
        let span = (count.checked_sub(1)).map_or(0, |last| {
            (last.saturating_mul(stride)).saturating_add(size) as u64
        });
        let (end, length) = (offset.saturating_add(span), view.len());
        if end > length as u64 {
            return invalid(format!("it ends at byte {end}, but its view has {length}"));
        }
        Ok(Self {
            bytes: &view[offset as usize..],
            stride,
            component,
        })
    }

    /// A double holds each type exactly.
    #[inline]
    fn number(&self, item: usize, column: usize) -> f64 {
        let it = &self.bytes[item * self.stride + column * self.component.size()..];
        match self.component {
            ComponentType::I8 => it[0].cast_signed().into(),
            ComponentType::U8 => it[0].into(),
            ComponentType::I16 => i16::from_le_bytes([it[0], it[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([it[0], it[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([it[0], it[1], it[2], it[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([it[0], it[1], it[2], it[3]]).into(),
        }
    }
}

/// An accessor whose bounds are checked.
pub(crate) struct Reader<'a> {
    data: &'a Data<'a>,
    index: Index<Accessor>,
    /// How many items it has.
    pub(crate) count: usize,
    /// How many numbers an item has.
    pub(crate) width: usize,
    component: ComponentType,
    normalized: bool,
    base: Option<Items<'a>>,
    /// How many items are replaced, which, and by what.
    sparse: Option<(usize, Items<'a>, Items<'a>)>,
}

impl<'a> Reader<'a> {
    /// Opens an accessor whose items must have one of `widths`.
    pub(crate) fn new(
        data: &'a Data<'a>,
        index: Index<Accessor>,
        widths: &[usize],
    ) -> Result<Self> {
        let accessor = pick(&data.root.accessors, index, "accessor")?;
        Self::open(data, index, accessor, widths).map_err(|error| error.within("accessor", index))
    }

    fn open(
        data: &'a Data<'a>,
        index: Index<Accessor>,
        accessor: &Accessor,
        widths: &[usize],
    ) -> Result<Self> {
        let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return invalid("its `type` or `componentType` is not one of glTF's");
        };
        let (component, width) = (component.0, shape.multiplicity());
        if !widths.contains(&width) || shape == Type::Mat2 {
            return invalid(format!("its type, {shape:?}, does not suit this use"));
        }
        let limited = |count: u64| count.min(u32::MAX.into()) as usize;
        let count = limited(accessor.count.0);
        let offset = accessor.byte_offset.map_or(0, |it| it.0);
        let base = |view| Items::new(data.view(view)?, offset, count, component, width);
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let (count, indices, values) =
                (limited(sparse.count.0), &sparse.indices, &sparse.values);
            let Valid(index_type) = indices.component_type else {
                return invalid("the `componentType` of its sparse indices is not one of glTF's");
            };
            let packed = |view| data.view(view).map(|(bytes, _)| (bytes, None));
            let (which, what) = (packed(indices.buffer_view)?, packed(values.buffer_view)?);
            let which = Items::new(which, indices.byte_offset.0, count, index_type.0, 1)?;
            let what = Items::new(what, values.byte_offset.0, count, component, width)?;
            Ok((count, which, what))
        });
        Ok(Self {
            data,
            index,
            count,
            width,
            component,
            normalized: accessor.normalized,
            base: accessor.buffer_view.map(base).transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    /// For uses where whole numbers can only stand for fractions, whatever the file says.
    pub(crate) fn normalized(mut self) -> Self {
        self.normalized = true;
        self
    }

    /// Every item of a scalar accessor, as whole numbers.
    pub(crate) fn indices(&self) -> Result<Vec<u32>> {
        let whole = |number: f64| {
            if number >= 0.0 {
                number as u32
            } else {
                u32::MAX
            }
        };
        Ok(self.gather(None, [0], whole)?.into_flattened())
    }

    /// Every item, or those at `rows`, which ascend. `blank` completes a narrower item.
    /// A number may be NaN or infinite.
    pub(crate) fn floats<const N: usize>(
        &self,
        rows: Option<&[u32]>,
        blank: [f32; N],
    ) -> Result<Vec<[f32; N]>> {
        let one = match self.component {
            ComponentType::I8 => i8::MAX.into(),
            ComponentType::U8 => u8::MAX.into(),
            ComponentType::I16 => i16::MAX.into(),
            ComponentType::U16 => u16::MAX.into(),
            ComponentType::U32 => u32::MAX.into(),
            ComponentType::F32 => 1.0,
        };
        if self.normalized && one > 1.0 {
            self.gather(rows, blank, |number| (number / one).max(-1.0) as f32)
        } else {
            self.gather(rows, blank, |number| number as f32)
        }
    }

    /// [`Self::floats`], where a number that is not finite is an error.
    pub(crate) fn finite<const N: usize>(&self, rows: Option<&[u32]>) -> Result<Vec<[f32; N]>> {
        let items = self.floats(rows, [0.0; N])?;
        if items.as_flattened().iter().all(|it| it.is_finite()) {
            return Ok(items);
        }
        self.fault("it holds a number that is NaN or infinite".into())
    }

    fn gather<T: Copy, const N: usize>(
        &self,
        rows: Option<&[u32]>,
        blank: [T; N],
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let (count, width) = (self.count, self.width.min(N));
        if let Some(&last) = rows.and_then(<[u32]>::last)
            && last as usize >= count
        {
            return self.fault(format!("it has {count} items, but item {last} is used"));
        }
        let length = rows.map_or(count, <[u32]>::len);
        self.data.budget.spend(length, N)?;
        let read = |items: Option<&Items<'_>>, row: usize| {
            let mut item = blank;
            for (column, number) in item[..width].iter_mut().enumerate() {
                *number = convert(items.map_or(0.0, |items| items.number(row, column)));
            }
            item
        };
        let row = |at: usize| rows.map_or(at, |rows| rows[at] as usize);
        let mut items: Vec<_> = (0..length)
            .map(|at| read(self.base.as_ref(), row(at)))
            .collect();
        let Some((replaced, which, what)) = &self.sparse else {
            return Ok(items);
        };
        self.data.budget.spend(*replaced, 1)?;
        for entry in 0..*replaced {
            let row = which.number(entry, 0) as usize;
            if row >= count {
                return self.fault(format!("it has {count} items, but replaces item {row}"));
            }
            if let Ok(at) = rows.map_or(Ok(row), |rows| rows.binary_search(&(row as u32))) {
                items[at] = read(Some(what), entry);
            }
        }
        Ok(items)
    }

    fn fault<T>(&self, cause: String) -> Result<T> {
        invalid(cause).map_err(|error| error.within("accessor", self.index))
    }
}
