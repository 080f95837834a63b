const EXTENSIONS = {
  page: '',
  style: 'css less scss',
  script: 'js mjs cjs jsx map wasm',
  image: 'png jpg jpeg jfif gif webp avif svg svgz ico bmp tif tiff heic jxl',
  font: 'woff woff2 ttf otf eot',
  media: 'mp4 m4v webm mov avi mkv flv wmv mpg mpeg ogv mp3 m4a ogg oga opus wav flac aac m3u8 mpd vtt swf',
  document: 'pdf doc docx xls xlsx ppt pptx odt ods odp rtf csv epub ps md',
  feed: 'rss atom rdf',
  other: 'txt xml xsl json webmanifest zip gz tgz bz2 xz tar rar 7z exe dmg apk deb rpm jar gem iso bin sql log ics',
}

export type FileType = keyof typeof EXTENSIONS

export const FILE_TYPES = Object.keys(EXTENSIONS) as FileType[]

const BY_EXTENSION = new Map(
  FILE_TYPES.flatMap((type) => EXTENSIONS[type].split(' ').map((name) => [name, type] as const)),
)
const FEED_PATH = /\/(?:feeds?|rss2?|atom)(?:\/(?:rss2?|atom|rdf))?\/?$|(?:feed|rss|atom|\/index)\.xml$/i
const FEED_QUERY = /(?:^|&)(?:feed=|(?:flav|format|type|output)=(?:rss|atom|feed))/i
/** Resizers, which name the image in their query. */
const IMAGE_PATH = /^\/(?:_next|_vercel|\.netlify|cdn-cgi)\/images?(?:\/|$)/

/** A log has no content types, so the name decides. An unknown ending, as in `/v1.2` or `/a.php`, is a page's. */
export function fileTypeOf(path: string, query: string | undefined): FileType {
  if (FEED_PATH.test(path) || (query && FEED_QUERY.test(query))) return 'feed'
  if (IMAGE_PATH.test(path)) return 'image'
  return BY_EXTENSION.get(/\.(\w{1,11})(?:;[^/]*)?$/.exec(path)?.[1]?.toLowerCase() ?? '') ?? 'page'
}

/** Crawlers need these to render pages and to find new ones, so fetching them is never waste. */
export const isResource = (type: FileType): boolean =>
  type === 'style' || type === 'script' || type === 'font' || type === 'image' || type === 'feed'
