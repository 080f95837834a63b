import express from 'express4'
import { testExpress } from '../adapters/express-suite.js'

testExpress(express)
