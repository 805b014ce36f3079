//! Builds arguments for a lib as a newer arcade would, with longer structs and flags that mean nothing yet.

use super::views::PaintedView;
use crate::plugin::harness::protocol::DECOY_GLYPH;
use arcade_api::Cell;
use arcade_api::abi::{self, Array, Growable, WindowFlags};

const UNKNOWN_FLAGS: WindowFlags = WindowFlags(0xffff_0000);
const UNKNOWN_FIELDS: [u64; 4] = [u64::MAX; 4];

/// This is one of today's structs, followed by the fields that a later version appends.
#[repr(C)]
struct Grown<T, More = [u64; 4]>(T, More);

/// # Safety
/// The array must be readable.
unsafe fn grown<T: Growable>(array: Array<T>) -> Vec<Grown<T>> {
    // SAFETY: the caller promises that it is readable.
    unsafe { array.read() }.map(|item| Grown(item, UNKNOWN_FIELDS)).collect()
}

fn as_array<T, More>(items: &[Grown<T, More>]) -> Array<T> {
    let Array { ptr, len, stride } = Array::new(items);
    Array { ptr: ptr.cast(), len, stride }
}

/// Calls `call` with a pointer that lasts until it returns.
pub fn with_grown_request<R>(request: abi::Request, call: impl FnOnce(*const abi::Request) -> R) -> R {
    let request =
        abi::Request { size: size_of::<Grown<abi::Request>>() as u32, flags: UNKNOWN_FLAGS, ..request };
    call(std::ptr::from_ref(&Grown(request, UNKNOWN_FIELDS)).cast())
}

/// Calls `call` with a pointer that lasts until it returns. All that the frame points to has grown too.
pub fn with_grown_frame<R>(painted: PaintedView, call: impl FnOnce(*const abi::Frame) -> R) -> R {
    let (plain, scene) = painted.to_raw();
    let lists = scene.unwrap_or(Growable::ZERO);
    // SAFETY: the arrays point into `painted`.
    let (cells, passes, pieces, images, swaps) = unsafe {
        let decoyed = |cell| Grown(cell, Cell { glyph: DECOY_GLYPH.into(), ..cell });
        let cells: Vec<_> = plain.cells.read().map(decoyed).collect();
        (cells, grown(lists.passes), grown(lists.pieces), grown(lists.images), grown(lists.swaps))
    };
    // SAFETY: so does this one.
    let released = unsafe { grown(lists.released) };
    // SAFETY: so do the meshes and their triangles.
    let triangles: Vec<_> =
        unsafe { lists.meshes.read().map(|mesh| (mesh.id, grown(mesh.triangles))).collect() };
    let meshes = triangles.iter().map(|(id, own)| abi::SceneMesh { id: *id, triangles: as_array(own) });
    let meshes: Vec<_> = meshes.map(|mesh| Grown(mesh, UNKNOWN_FIELDS)).collect();
    let longer = abi::Scene {
        size: size_of::<Grown<abi::Scene>>() as u32,
        passes: as_array(&passes),
        pieces: as_array(&pieces),
        images: as_array(&images),
        swaps: as_array(&swaps),
        released: as_array(&released),
        meshes: as_array(&meshes),
        shader_calls: lists.shader_calls,
    };
    let longer = Grown(longer, UNKNOWN_FIELDS);
    let frame = abi::Frame {
        size: size_of::<Grown<abi::Frame>>() as u32,
        flags: UNKNOWN_FLAGS,
        cells: as_array(&cells),
        scene: scene.map_or(std::ptr::null(), |_| std::ptr::from_ref(&longer).cast()),
        ..plain
    };
    call(std::ptr::from_ref(&Grown(frame, UNKNOWN_FIELDS)).cast())
}
