//! Opens cpal streams. Their callbacks touch only ring buffers and atomics.

use super::{Direction, Fault};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, Sample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedStreamConfig,
    traits::{DeviceTrait, StreamTrait},
};
use rtrb::{Consumer, Producer, RingBuffer};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

/// Callbacks a second: short enough to answer promptly, long enough to survive a busy processor.
const CALLBACK_RATE: u32 = 50;
const OPEN_TIMEOUT: Option<Duration> = Some(Duration::from_secs(3));
const MOST_FORMATS: usize = 24;
/// Between turns the output is a hiss of one bit, far below hearing. Pure zeros would let a
/// Bluetooth or HDMI speaker fall asleep, and it would wake too late for the next first word.
const KEEP_AWAKE: f32 = 1.0 / 32_000.0;

/// What the callbacks share with the rest of the program.
#[derive(Default)]
pub(crate) struct Shared {
    /// Samples taken from the playback ring, played or dropped.
    pub taken: AtomicU64,
    /// Samples up to this count are to be dropped unplayed.
    pub drop_until: AtomicU64,
    /// From the output callback to the loudspeaker.
    pub latency_micros: AtomicU32,
    /// The streams are of no more use, and must be opened afresh.
    pub broken: AtomicBool,
}

/// The program's ends of a pair of open streams.
pub(crate) struct Link {
    /// Interleaved. `None` while there is no microphone.
    pub captured: Option<(Consumer<f32>, StreamConfig)>,
    pub playback: Producer<f32>,
    /// Everything that went to the speaker, silence included.
    pub played: Consumer<f32>,
    pub output_rate: u32,
    pub shared: Arc<Shared>,
}

/// Calls `$open::<T>` with the sample type that `$format` names.
macro_rules! with_sample_type {
    ($format:expr, $open:ident $arguments:tt) => {
        with_sample_type!($format, $open $arguments, F32 f32, F64 f64, I8 i8, I16 i16, I24 cpal::I24, I32 i32, U8 u8, U16 u16, U32 u32)
    };
    ($format:expr, $open:ident $arguments:tt, $($name:ident $type:ty),*) => {
        match $format {
            $(SampleFormat::$name => $open::<$type> $arguments,)*
            _ => Err(ErrorKind::UnsupportedConfig.into()),
        }
    };
}

/// The formats to try, from the device's own choice down to the plainest.
fn formats(device: &Device, direction: Direction) -> Vec<(SampleFormat, StreamConfig)> {
    let (default, mut ranges): (_, Vec<_>) = match direction {
        Direction::Input => {
            (device.default_input_config(), device.supported_input_configs().into_iter().flatten().collect())
        }
        Direction::Output => (
            device.default_output_config(),
            device.supported_output_configs().into_iter().flatten().collect(),
        ),
    };
    ranges.sort_by_key(|range| {
        (
            range.channels().abs_diff(2),
            !matches!(range.sample_format(), SampleFormat::I16 | SampleFormat::F32),
        )
    });
    let at_usual_rates = ranges.iter().flat_map(|range| {
        let rate = move |rate: u32| {
            range.with_sample_rate(rate.clamp(range.min_sample_rate(), range.max_sample_rate()))
        };
        [48_000, 44_100, 16_000].map(rate)
    });
    let both_buffers = |supported: SupportedStreamConfig| {
        let sized = BufferSize::Fixed((supported.sample_rate() / CALLBACK_RATE).max(1));
        [sized, BufferSize::Default].map(|buffer_size| {
            (supported.sample_format(), StreamConfig { buffer_size, ..supported.config() })
        })
    };
    default.into_iter().chain(at_usual_rates.take(MOST_FORMATS)).flat_map(both_buffers).collect()
}

/// The first format that really opens: devices advertise some that do not.
fn first_that_opens<F, T>(
    formats: Vec<F>,
    direction: Direction,
    mut open: impl FnMut(F) -> Result<T, cpal::Error>,
) -> Result<T, Fault> {
    let mut fault = Fault::Missing(direction);
    for format in formats {
        match open(format) {
            Ok(opened) => return Ok(opened),
            Err(error) => fault = Fault::Unusable(direction, error.to_string()),
        }
    }
    Err(fault)
}

fn on_error(shared: &Arc<Shared>) -> impl FnMut(cpal::Error) + Send + 'static {
    let shared = shared.clone();
    move |error| {
        if matches!(
            error.kind(),
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated | ErrorKind::HostUnavailable
        ) {
            shared.broken.store(true, Relaxed);
        }
    }
}

type Capture = (Stream, (Consumer<f32>, StreamConfig));

pub(super) fn open_input(device: &Device, shared: &Arc<Shared>) -> Result<Capture, Fault> {
    first_that_opens(formats(device, Direction::Input), Direction::Input, |(format, config)| {
        with_sample_type!(format, capture(device, config, shared))
    })
}

fn capture<T: SizedSample>(
    device: &Device,
    config: StreamConfig,
    shared: &Arc<Shared>,
) -> Result<Capture, cpal::Error>
where
    f32: FromSample<T>,
{
    let (mut ring, captured) =
        RingBuffer::new(2 * config.sample_rate as usize * usize::from(config.channels));
    let callback = move |data: &[T], _: &_| {
        // All or nothing, so that the channels stay in step.
        if let Ok(room) = ring.write_chunk_uninit(data.len()) {
            room.fill_from_iter(data.iter().map(|&sample| f32::from_sample(sample)));
        }
    };
    let stream = device.build_input_stream(config, callback, on_error(shared), OPEN_TIMEOUT)?;
    stream.play()?;
    Ok((stream, (captured, config)))
}

pub(super) fn open_output(device: &Device) -> Result<(Stream, Link), Fault> {
    first_that_opens(formats(device, Direction::Output), Direction::Output, |(format, config)| {
        with_sample_type!(format, play(device, config))
    })
}

fn play<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
) -> Result<(Stream, Link), cpal::Error> {
    let (playback, mut queued) = RingBuffer::new(config.sample_rate as usize);
    let (mut echo, played) = RingBuffer::new(2 * config.sample_rate as usize);
    let shared = Arc::new(Shared::default());
    let state = shared.clone();
    let (mut taken, mut hiss, mut fading) = (0, 1_u32, 0.0);
    let callback = move |data: &mut [T], info: &cpal::OutputCallbackInfo| {
        while taken < state.drop_until.load(Relaxed) && queued.pop().is_ok() {
            taken += 1;
        }
        for frame in data.chunks_mut(config.channels.into()) {
            let sample = queued.pop().inspect(|_| taken += 1);
            // Speech that is cut off dies away over a millisecond, so that it does not click.
            fading = sample.unwrap_or(if f32::abs(fading) > KEEP_AWAKE { fading * 0.95 } else { 0.0 });
            hiss = hiss.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            frame.fill(T::from_sample(fading + if hiss >> 31 == 0 { KEEP_AWAKE } else { -KEEP_AWAKE }));
            let _ = echo.push(fading);
        }
        let stamp = info.timestamp();
        state
            .latency_micros
            .store(stamp.playback.duration_since(stamp.callback).as_micros().min(1_000_000) as u32, Relaxed);
        state.taken.store(taken, Relaxed);
    };
    let stream = device.build_output_stream(config, callback, on_error(&shared), OPEN_TIMEOUT)?;
    stream.play()?;
    Ok((stream, Link { captured: None, playback, played, output_rate: config.sample_rate, shared }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_that_fails_to_open_gives_way_to_the_next() {
        let only = |works: u32| {
            move |rate: u32| if rate == works { Ok(rate) } else { Err(ErrorKind::UnsupportedConfig.into()) }
        };
        assert_eq!(
            first_that_opens(vec![96_000, 48_000, 16_000], Direction::Input, only(48_000)),
            Ok(48_000)
        );
        assert!(matches!(
            first_that_opens(vec![96_000], Direction::Input, only(0)),
            Err(Fault::Unusable(..))
        ));
    }
}
