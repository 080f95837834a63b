// npm run crawlers:write
import { writeFileSync } from 'node:fs'
import { readRows, SHIPPED_ROWS, shippedText } from './table-files.js'

writeFileSync(SHIPPED_ROWS, shippedText(readRows()))
