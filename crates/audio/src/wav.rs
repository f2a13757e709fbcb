//! WAV files.

use crate::{RATE, channels::ChannelPicker, resample};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use std::path::{Path, PathBuf};

const LONGEST_SECONDS: u32 = 120;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=384_000;

/// A WAV file that cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct WavError {
    path: PathBuf,
    problem: String,
}

/// A recording of any common rate, depth and channel count, as mono at [`RATE`].
pub fn read_wav(path: &Path) -> Result<Vec<f32>, WavError> {
    let fail = |problem: String| WavError { path: path.into(), problem };
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(|error| fail(format!("{error}; check the path")))?;
    let most = u64::from(LONGEST_SECONDS) * 48_000 * 4 * 8;
    let too_long = || fail(format!("the recording is too long; cut it to {LONGEST_SECONDS} seconds or less"));
    if file.metadata().is_ok_and(|about| about.len() > most) {
        return Err(too_long());
    }
    std::io::Read::read_to_end(&mut std::io::Read::take(file, most), &mut bytes)
        .map_err(|error| fail(error.to_string()))?;
    mend_length(&mut bytes);
    let not_wav =
        |error| fail(format!("this is not a WAV file that can be read ({error}); save it as 16-bit PCM WAV"));
    let mut reader = WavReader::new(bytes.as_slice()).map_err(not_wav)?;
    let spec = reader.spec();
    if !RATES.contains(&spec.sample_rate) {
        return Err(fail(format!("its rate is {} Hz; save it at 8,000 to 192,000 Hz", spec.sample_rate)));
    }
    if reader.duration() / spec.sample_rate >= LONGEST_SECONDS {
        return Err(too_long());
    }
    let scale = 0.5_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let interleaved: Result<Vec<f32>, _> = match spec.sample_format {
        SampleFormat::Float => reader.samples::<f32>().collect(),
        SampleFormat::Int => reader.samples::<i32>().map(|sample| sample.map(|s| s as f32 * scale)).collect(),
    };
    let mono = ChannelPicker::new(spec.channels.into()).pick(&interleaved.map_err(not_wav)?);
    Ok(resample(&mono, spec.sample_rate, RATE))
}

/// A recorder that writes to a pipe, or is stopped short, leaves a wrong length in the header.
fn mend_length(bytes: &mut [u8]) -> Option<()> {
    let number =
        |bytes: &[u8], at: usize| Some(u32::from_le_bytes(bytes.get(at..at + 4)?.try_into().ok()?) as usize);
    let (mut at, mut block) = (12, 1);
    while bytes.get(at..at + 4)? != b"data" {
        if bytes[at..].starts_with(b"fmt ") {
            block = (number(bytes, at + 20)? & 0xffff).max(1);
        }
        at = at.checked_add(number(bytes, at + 4)?.next_multiple_of(2) + 8)?;
    }
    let (stated, present) = (number(bytes, at + 4)?, bytes.len() - at - 8);
    if stated == 0 || stated > present {
        bytes[at + 4..at + 8].copy_from_slice(&u32::try_from(present / block * block).ok()?.to_le_bytes());
    }
    Some(())
}

/// Writes mono 16-bit PCM.
pub fn write_wav(path: &Path, samples: &[f32], rate: u32) -> Result<(), WavError> {
    let spec =
        WavSpec { channels: 1, sample_rate: rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let write = || {
        let mut writer = WavWriter::create(path, spec)?;
        samples.iter().try_for_each(|sample| writer.write_sample((sample * 32_767.0) as i16))?;
        writer.finalize()
    };
    write().map_err(|error| WavError {
        path: path.into(),
        problem: format!("cannot be written ({error}); choose another place"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level;

    fn tone(rate: u32) -> impl Iterator<Item = f32> {
        (0..rate).map(move |n| 0.5 * (n as f32 * 2000.0 / rate as f32).sin())
    }

    #[test]
    fn every_depth_and_layout_reads_at_the_same_level() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("clip.wav");
        for (sample_rate, bits_per_sample, channels) in
            [(8_000, 8, 1), (44_100, 16, 2), (48_000, 24, 4), (96_000, 32, 1)]
        {
            let spec = WavSpec { channels, sample_rate, bits_per_sample, sample_format: SampleFormat::Int };
            let mut writer = WavWriter::create(&path, spec).unwrap();
            for sample in tone(sample_rate) {
                (1..channels).for_each(|_| writer.write_sample(0).unwrap());
                writer.write_sample((sample * 2_f32.powi(i32::from(bits_per_sample) - 1)) as i32).unwrap();
            }
            writer.finalize().unwrap();
            let clip = read_wav(&path).unwrap();
            assert_eq!(clip.len(), 16_000);
            assert!((level(&clip) + 9.0).abs() < 0.3, "{spec:?}: {}", level(&clip));
        }
    }

    #[test]
    fn a_recording_cut_short_keeps_what_it_has() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("clip.wav");
        write_wav(&path, &tone(RATE).collect::<Vec<_>>(), RATE).unwrap();
        let bytes = std::fs::read(&path).unwrap();
        std::fs::write(&path, &bytes[..bytes.len() - 8001]).unwrap();
        assert_eq!(read_wav(&path).unwrap().len(), 11_999);

        std::fs::write(&path, "ID3 not a wave").unwrap();
        assert!(read_wav(&path).unwrap_err().to_string().contains("save it as 16-bit PCM WAV"));
    }
}
