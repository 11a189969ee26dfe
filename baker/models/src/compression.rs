//! Buffer views that meshopt compressed.

use gltf_json::Index;
use gltf_json::buffer::View;
use meshopt::ffi;
use serde_json::Value;

use crate::buffers::Data;
use crate::error::{Result, invalid};

/// The extension's object, if the view is compressed.
pub(crate) fn of(view: &View) -> Option<&Value> {
    let extensions = &view.extensions.as_ref()?.others;
    let names = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
    names.into_iter().find_map(|name| extensions.get(name))
}

/// The plain bytes of the view that `packed` describes.
pub(crate) fn unpack(data: &Data<'_>, packed: &Value) -> Result<Vec<u8>> {
    let number = |key: &str| packed[key].as_u64().unwrap_or(0).min(u32::MAX.into());
    let buffer = Index::new(number("buffer") as u32);
    let source = data.range(buffer, number("byteOffset"), number("byteLength"))?;
    let (count, stride) = (number("count") as usize, number("byteStride") as usize);
    let mode = packed["mode"].as_str().unwrap_or_default();
    let decode = match (mode, stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => ffi::meshopt_decodeVertexBuffer,
        ("TRIANGLES", 2 | 4) if count % 3 == 0 => ffi::meshopt_decodeIndexBuffer,
        ("INDICES", 2 | 4) => ffi::meshopt_decodeIndexSequence,
        _ => {
            return invalid(format!(
                "meshopt cannot hold {count} `{mode}` of {stride} bytes"
            ));
        }
    };
    data.budget.spend(count, stride.div_ceil(4))?;
    // Words, because the decoders and filters want alignment.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let out = words.as_mut_ptr().cast();
    // SAFETY: `words` has room for `count` items of `stride` bytes, both of which are what the
    // decoder asks for, and it reads no more than the given length of `source`.
    if unsafe { decode(out, count, stride, source.as_ptr(), source.len()) } != 0 {
        return invalid("its compressed data is damaged");
    }
    match (packed["filter"].as_str().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast(&mut words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast(&mut words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast(&mut words)),
        ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast(&mut words)),
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast(&mut words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast(&mut words)),
        (name, _) => return invalid(format!("meshopt has no filter `{name}` of {stride} bytes")),
    }
    Ok(cast::<u8>(&mut words)[..count * stride].to_vec())
}

fn cast<T: bytemuck::Pod>(words: &mut [u32]) -> &mut [T] {
    bytemuck::cast_slice_mut(words)
}
