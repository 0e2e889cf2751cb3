// A worker that is sent a picture's bands from the top down, then null, and answers with a PNG.

const bands = [];

self.onmessage = async ({ data: band }) => {
  if (band) return bands.push(band);
  const [{ width, height }] = bands;
  const picture = new OffscreenCanvas(width, (bands.length - 1) * height + bands.at(-1).height);
  for (const [place, band] of bands.entries()) {
    picture.getContext("2d").drawImage(band, 0, place * height);
  }
  postMessage(await picture.convertToBlob());
  close();
};
