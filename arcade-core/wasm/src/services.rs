//! The core's tables, as a guest gets them. Each entry checks its arguments and calls the native one.

use crate::calls::{Arguments, host_function};
use crate::contract::{
    Array, Bytes, Canvas, Command, Cue, Extent, Host, MapChunk, MapLayer, MeasureTable, ProfileExtension,
    Reference, Resolved, ResourceTable, Status, Str, Style, TileMap, TileMapsExtension, size,
};
use crate::layout::{Entry, Layout, Out, Ptr, Size};
use crate::machine::{Lifetime, Machine};
use crate::stop::{Result, fault};
use crate::transfer::{Lifting, Transfer};
use arcade_abi::{self as abi, Growable};

type Context = Out<()>;

/// Calls a native entry with the lifted forms of the arguments, and then with any further ones as they are.
macro_rules! forward {
    ($machine:ident, $entry:expr, $context:expr, $($argument:expr),+ $(; $($more:expr),+)?) => {{
        let (entry, context) = ($entry.ok_or_else(|| fault!("it called an entry that is null"))?, $context);
        // SAFETY: the table is valid during this call, and what has been lifted lasts until the entry returns.
        $machine.lifting(|from| unsafe { Ok(entry(context, $($argument.lift(from)?),+ $($(, $more)+)?)) })?
    }};
}

/// The tables' entries, which stay the same for as long as the instance lives.
pub struct Services {
    host: Host,
    resources: ResourceTable,
    measure: MeasureTable,
    maps: TileMapsExtension,
    profile: ProfileExtension,
    canvas: Canvas,
}

struct Registrar<'a, 'b> {
    machine: &'a mut Machine<'b>,
    next_entry: u32,
}

impl Registrar<'_, '_> {
    fn add<A: Arguments, R: Layout>(&mut self, serve: fn(&mut Machine, A) -> Result<R>) -> Entry<A, R> {
        let function = host_function(self.machine, serve);
        self.machine.set_function(self.next_entry, function);
        self.next_entry += 1;
        Entry::new(self.next_entry - 1)
    }
}

impl Services {
    /// Puts the host's functions into the guest's table, from `first_entry` on.
    pub fn new(machine: &mut Machine, first_entry: u32) -> Self {
        let table = &mut Registrar { machine, next_entry: first_entry };
        Self {
            host: Host {
                size: size::<Host>(),
                context: Out::ZERO,
                cue: table.add(cue),
                resources: Ptr::ZERO,
                extension: table.add(find_extension),
            },
            resources: resource_entries(table),
            measure: measure_entries(table),
            maps: TileMapsExtension {
                size: size::<TileMapsExtension>(),
                context: Out::ZERO,
                get: table.add(map),
            },
            profile: profile_entries(table),
            canvas: Canvas {
                size: size::<Canvas>(),
                queue: table.add(queue),
                make_target: table.add(|machine, (_, width, height)| {
                    let canvas = canvas(machine)?;
                    Ok(forward!(machine, canvas.make_target, canvas.context, width, height))
                }),
                ..Canvas::ZERO
            },
        }
    }

    /// # Safety
    /// `native` must be as the contract describes it, until the guest returns to the core.
    pub unsafe fn lend_host(&self, machine: &mut Machine, native: &abi::Host) -> Result<Ptr<Host>> {
        let mut to = machine.lowering(Lifetime::Call);
        let resources = to.constant(self.resources)?;
        let extensions = vec![
            (abi::RESOURCES_EXTENSION, resources.0),
            (abi::MEASURE_EXTENSION, to.constant(self.measure)?.0),
            (abi::TILE_MAPS_EXTENSION, to.constant(self.maps)?.0),
            (abi::PROFILE_EXTENSION, to.constant(self.profile)?.0),
        ];
        let host = to.constant(Host { resources, ..self.host });
        let call = &mut machine.state().call;
        (call.host, call.extensions) = (Some(*native), extensions);
        host
    }

    /// # Safety
    /// `native` must be as the contract describes it, until the guest returns to the core.
    pub unsafe fn lend_canvas(&self, machine: &mut Machine, native: &abi::Canvas) -> Result<Ptr<Canvas>> {
        machine.state().call.canvas = Some(*native);
        let to = &mut machine.lowering(Lifetime::Call);
        // SAFETY: the caller vouches for the counters.
        let (counters, measure) =
            (unsafe { Array::lower(&native.counters, to)? }, to.constant(self.measure)?);
        to.constant(Canvas { best_score: native.best_score, counters, measure, ..self.canvas })
    }
}

fn host(machine: &mut Machine) -> Result<abi::Host> {
    machine.state().call.host.ok_or_else(|| fault!("it used a host that has expired"))
}

#[inline]
fn canvas(machine: &mut Machine) -> Result<abi::Canvas> {
    machine.state().call.canvas.ok_or_else(|| fault!("it used a canvas that has expired"))
}

fn native_extension<T: Growable>(machine: &mut Machine, name: &str) -> Result<T> {
    let host = host(machine)?;
    // SAFETY: the host is valid during this call, and the contract ties each name to its table.
    Ok(host
        .extension
        .map_or(T::ZERO, |find| unsafe { T::read_sized(find(host.context, abi::Str::new(name)).cast()) }))
}

fn resources(machine: &mut Machine) -> Result<abi::ResourceTable> {
    // SAFETY: the host is valid during this call.
    Ok(unsafe { Growable::read_sized(host(machine)?.resources) })
}

fn measure(machine: &mut Machine) -> Result<abi::MeasureTable> {
    match machine.state().call.canvas {
        // SAFETY: the canvas is valid during this call.
        Some(canvas) => Ok(unsafe { Growable::read_sized(canvas.measure) }),
        None => native_extension(machine, abi::MEASURE_EXTENSION),
    }
}

/// Copies what the core has just answered, which is still readable.
fn reply<T: Transfer>(machine: &mut Machine, native: &T::Native) -> Result<T> {
    // SAFETY: the core keeps an answer until its next call, and has it in its own memory.
    unsafe { T::lower(native, &mut machine.lowering(Lifetime::Reply)) }
}

/// Writes the answer to `out` if the status is a success.
fn reply_in<T: Transfer>(
    machine: &mut Machine,
    status: abi::Status,
    out: Out<T>,
    answer: &T::Native,
) -> Result<Status> {
    if status.code == 0 {
        let answer: T = reply(machine, answer)?;
        return machine.write(out.0, &answer).map(|()| Status::ZERO);
    }
    reply(machine, &status)
}

/// A pointer to a reference, which is followed when it is lifted.
struct Referenced(Ptr<Reference>);

impl Referenced {
    fn lift(&self, from: &mut Lifting) -> Result<*const abi::Reference> {
        let reference = from.memory.read_sized::<Reference>(self.0.0)?.lift(from)?;
        Ok(from.keep(vec![abi::Reference { size: abi::Reference::SIZE, ..reference }]))
    }
}

fn cue(machine: &mut Machine, (_, cues): (Context, Array<Cue>)) -> Result<()> {
    let host = host(machine)?;
    forward!(machine, host.cue, host.context, cues);
    Ok(())
}

fn find_extension(machine: &mut Machine, (_, name): (Context, Str)) -> Result<Ptr<()>> {
    host(machine)?;
    let name = machine.memory().bytes(name.ptr, name.len as usize)?;
    let found = machine.0.data().call.extensions.iter().find(|(known, _)| known.as_bytes() == name);
    Ok(found.map_or(Ptr::ZERO, |(_, table)| Ptr::new(*table)))
}

fn resource_entries(table: &mut Registrar) -> ResourceTable {
    /// An entry that answers nothing, or nothing but a status.
    macro_rules! simple {
        ($entry:ident($($argument:ident),+)) => {
            table.add(|machine, (_, $($argument),+)| {
                let native = resources(machine)?;
                let answer = forward!(machine, native.$entry, native.context, $($argument),+);
                reply(machine, &answer)
            })
        };
    }
    macro_rules! resolving {
        ($entry:ident) => {
            table.add(|machine, (_, reference, out): (_, _, Out<Resolved>)| {
                let native = resources(machine)?;
                let mut found = abi::Resolved { size: abi::Resolved::SIZE, ..Growable::ZERO };
                let status = forward!(machine, native.$entry, native.context, Referenced(reference); &mut found);
                if status.code != 0 {
                    return reply(machine, &status);
                }
                let found: Resolved = reply(machine, &found)?;
                machine.write_sized(out.0, &found).map(|()| Status::ZERO)
            })
        };
    }
    ResourceTable {
        size: size::<ResourceTable>(),
        context: Out::ZERO,
        resolve: resolving!(resolve),
        get: resolving!(get),
        list: table.add(|machine, (_, folder, out)| {
            let (native, mut names) = (resources(machine)?, abi::Array::new(&[]));
            let status = forward!(machine, native.list, native.context, Referenced(folder); &mut names);
            reply_in(machine, status, out, &names)
        }),
        queue: table.add(|machine, (_, reference)| {
            let native = resources(machine)?;
            forward!(machine, native.queue, native.context, Referenced(reference));
            Ok(())
        }),
        release: simple!(release(batch)),
        count: simple!(count(action, name)),
        blame: simple!(blame(path, field, fault)),
        warn: simple!(warn(path, field, fault)),
        bytes: table.add(|machine, (_, path, out)| {
            let (native, mut bytes) = (resources(machine)?, abi::Bytes::EMPTY);
            let status = forward!(machine, native.bytes, native.context, path; &mut bytes);
            reply_in(machine, status, out, &bytes)
        }),
        add: simple!(add(path, data)),
    }
}

fn measure_entries(table: &mut Registrar) -> MeasureTable {
    MeasureTable {
        size: size::<MeasureTable>(),
        context: Out::ZERO,
        sprite: table.add(|machine, (_, name, state)| -> Result<Extent> {
            let native = measure(machine)?;
            Ok(forward!(machine, native.sprite, native.context, name, state))
        }),
        text: table.add(|machine, (_, font, text)| -> Result<Extent> {
            let native = measure(machine)?;
            Ok(forward!(machine, native.text, native.context, font, text))
        }),
        wrap: table.add(wrap),
    }
}

fn wrap(
    machine: &mut Machine,
    (_, font, text, width, out, room): (Context, Str, Str, i32, Out<Str>, Size),
) -> Result<Size> {
    // No text has more lines than this, however much room the guest claims.
    let (native, room) = (measure(machine)?, room.0.min(text.len.saturating_add(1)) as usize);
    machine.bytes_mut(out.0, room * size_of::<Str>())?;
    let mut lines = vec![abi::Str::EMPTY; room];
    let count = forward!(machine, native.wrap, native.context, font, text, width; lines.as_mut_ptr(), room);
    let first = machine.memory().bytes(text.ptr, text.len as usize)?.as_ptr().addr();
    for (index, line) in lines.iter().take(count).enumerate() {
        let ptr = text.ptr.wrapping_add(line.ptr.addr().wrapping_sub(first) as u32);
        machine.write(out.0 + (index * size_of::<Str>()) as u32, &Str { ptr, len: line.len as u32 })?;
    }
    Ok(Size::new(count as u32))
}

fn profile_entries(table: &mut Registrar) -> ProfileExtension {
    macro_rules! entry {
        ($entry:ident($($argument:ident: $type:ty),+)) => {
            table.add(|machine, (_, $($argument),+): (_, $($type),+)| {
                let native: abi::ProfileExtension = native_extension(machine, abi::PROFILE_EXTENSION)?;
                let answer = forward!(machine, native.$entry, host(machine)?.context, $($argument),+);
                reply(machine, &answer)
            })
        };
    }
    ProfileExtension {
        size: size::<ProfileExtension>(),
        get: entry!(get(name: Str)),
        set: entry!(set(name: Str, value: Bytes)),
        unreadable: entry!(unreadable(name: Str, reason: Str)),
    }
}

fn map(
    machine: &mut Machine,
    (_, reference, out): (Context, Ptr<Reference>, Out<TileMap>),
) -> Result<Status> {
    let native: abi::TileMapsExtension = native_extension(machine, abi::TILE_MAPS_EXTENSION)?;
    let mut found = abi::TileMap { size: abi::TileMap::SIZE, ..Growable::ZERO };
    let status = forward!(machine, native.get, native.context, Referenced(reference); &mut found);
    if status.code != 0 {
        return reply(machine, &status);
    }
    let key = found.layers.ptr.addr();
    let map = match machine.state().call.maps.get(&key).filter(|_| found.layers.len > 0) {
        Some(known) => TileMap::read(known),
        // SAFETY: the core keeps a map until the guest returns.
        None => unsafe { lend_map(machine, &found)? },
    };
    map.write(machine.state().call.maps.entry(key).or_insert_with(|| vec![0; size_of::<TileMap>()]));
    machine.write_sized(out.0, &map).map(|()| Status::ZERO)
}

/// # Safety
/// All that `native` points to must be readable.
unsafe fn lend_map(machine: &mut Machine, native: &abi::TileMap) -> Result<TileMap> {
    let to = &mut machine.lowering(Lifetime::Call);
    // SAFETY: the caller vouches for the map, and each chunk has as many cells as its layer says.
    unsafe {
        let mut layers = Vec::new();
        for layer in native.layers.read() {
            let (cells, mut chunks) = (layer.chunk_columns as usize * layer.chunk_rows as usize, Vec::new());
            for abi::MapChunk { column, row, cells: first } in layer.chunks.read() {
                let cells = Ptr::new(to.items(std::slice::from_raw_parts(first, cells))?);
                chunks.push(MapChunk { column, row, cells });
            }
            let rest = MapLayer::lower(&abi::MapLayer { chunks: abi::Array::new(&[]), ..layer }, to)?;
            layers.push(MapLayer { chunks: Array::lend(&chunks, to)?, ..rest });
        }
        let rest = TileMap::lower(&abi::TileMap { layers: abi::Array::new(&[]), ..*native }, to)?;
        Ok(TileMap { layers: Array::lend(&layers, to)?, ..rest })
    }
}

fn queue(machine: &mut Machine, (_, commands): (Context, Array<Command>)) -> Result<()> {
    let canvas = canvas(machine)?;
    let queue = canvas.queue.ok_or_else(|| fault!("it called an entry that is null"))?;
    machine.lifting(|from| {
        commands.items(from)?.try_for_each(|command| {
            let mut style: Style = from.memory.read_sized(command.style.0)?;
            // What does not count may hold rubbish.
            for index in style.effect_count as usize..abi::MAX_EFFECTS {
                (style.effects[index], style.shaders[index]) = (Layout::ZERO, Layout::ZERO);
            }
            let style = abi::Style { size: abi::Style::SIZE, ..style.lift(from)? };
            let command = abi::Command { style: &style, ..command.lift(from)? };
            // SAFETY: the canvas is valid during this call, and what has been lifted lasts until `queue` returns.
            unsafe { queue(canvas.context, abi::Array::new(&[command])) };
            Ok(())
        })
    })
}
