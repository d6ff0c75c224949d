export { Wizard as default } from '@/components/wizard/wizard';
